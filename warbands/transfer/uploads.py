"""Any warband's file, ours or another tool's."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from common import quotas
from common.drafts import importing
from common.heavy import FILES
from common.refusals import Refusal
from common.transfer.documents import Node, check_size, read_document, refuse_other_formats
from common.transfer.tables import FORMAT, is_ours
from common.users import User
from warbands.models import Warband
from warbands.services.arrival._questions import Questions
from warbands.services.arrival.founding import found_under_way
from warbands.transfer.keeper import reader as keeper
from warbands.transfer.own import import_own

_OTHER_TOOL = (
    "The site reads a warband's file from Frostledger, or a .warbands file from Warband Keeper, and that is "
    "neither. For any other tool, type the warband in as one from paper."
)


class Upload(NamedTuple):
    data: bytes
    document: Node


def read_upload(data: bytes) -> Node:
    if data.startswith(b"PK") and b".ros" in data[:1000]:  # unzipping a BattleScribe roster would not help
        raise Refusal(_OTHER_TOOL, field="file")
    refuse_other_formats(data)
    # Only our own files may be large. One that never names our format is refused before it is parsed.
    if len(data) > keeper.MAX_BYTES and FORMAT.lower().encode() not in (
        text := data.replace(b"\0", b"").lower()
    ):
        if b'"wizard"' not in text:
            raise Refusal(_OTHER_TOOL, field="file")
        check_size(len(data), keeper.MAX_BYTES)
    document = read_document(data, advice=_OTHER_TOOL)
    if not is_ours(document):
        if not keeper.is_keepers(document):
            raise Refusal(_OTHER_TOOL, field="file")
        check_size(len(data), keeper.MAX_BYTES)
    return document


def import_document(
    *, document: Node, games_played: int | None = None, questions: Questions | None = None, by: User
) -> Warband:
    """`games_played` is for a file that does not say."""
    with importing(by):
        if is_ours(document):
            return import_own(document=document, by=by)
        description, origin = keeper.read_keeper(document, games_played=games_played)
        return found_under_way(description=description, origin=origin, questions=questions, by=by)


@contextmanager
def receiving(read: Callable[[], bytes], *, by: User) -> Iterator[Upload]:
    """Read a file once it is its turn, and yield it if the account has room."""
    with FILES.turn():
        data = read()
        document = read_upload(data)
        quotas.check_warbands(by)
        quotas.check_storage(by, adding=len(data), field="file")
        yield Upload(data, document)

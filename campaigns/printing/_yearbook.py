"""An ended campaign, bound as a book. templates/print/yearbook.typ only lays it out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Protocol
from uuid import UUID

from django.utils.formats import date_format

from campaigns.models import Campaign
from campaigns.printing._gazette import (
    CREST,
    issue_data,
    paper_data,
    photo_data,
    plain_paragraphs,
    stored_pictures,
)
from campaigns.rules._issue import Issue, Photo
from campaigns.rules._phrases import nth
from campaigns.rules._summaries import GameSummary, Stage
from campaigns.rules.results import Outcome
from campaigns.season._gazette import Chronicle
from campaigns.season.final import Final
from common.emblems import emblem_svg
from common.heavy import FILES
from common.pdf import INK, paper_size, render_illustrated_pdf
from common.refusals import Refusal
from common.text import counted, listed

MOST_BOUND = 52  # issues: a year of weeks
MOST_PHOTOS = 48
MOST_SIDES = 100
MOST_PORTRAITS = 40
MOST_GAMES = 16  # on a side's half of a page
MOST_FALLEN = 600
_VERDICTS = {Outcome.WIN: "Won", Outcome.DRAW: "Drew", Outcome.LOSS: "Lost", None: "Played"}


class Likeness(Protocol):
    """A side's own story, as plain text, and its picture."""

    @property
    def story(self) -> str: ...
    @property
    def jpeg(self) -> bytes | None: ...


def yearbook_pdf(
    campaign: Campaign,
    *,
    paper: str,
    portraits: Mapping[UUID, Likeness] | None = None,
    crest: bytes | None = None,
) -> bytes:
    paper_size(paper)  # refused before the wait
    with FILES.turn():
        chronicle = Chronicle(campaign)
        if chronicle.final is None:
            raise Refusal(f"{campaign.name} has not ended, so it has no yearbook yet.")
        data, pictures = _book(chronicle, chronicle.final, portraits or {}, crest)
        return render_illustrated_pdf("print/yearbook.typ", data, pictures, paper=paper)


def _book(
    chronicle: Chronicle, final: Final, portraits: Mapping[UUID, Likeness], crest: bytes | None
) -> tuple[dict[str, Any], dict[str, bytes]]:
    campaign, places = chronicle.campaign, range(len(chronicle.periods))
    # What came next is on the next page.
    issues = [replace(chronicle.write(place), coming=None) for place in places[-MOST_BOUND:]]
    photos = _shared_out(issues)
    pictures = stored_pictures(campaign, (photo.id for photo in photos)) | ({CREST: crest} if crest else {})
    sheet = campaign.its_kind.leaderboard(campaign).sheet()
    everyone = _everyone(chronicle, final)
    likenesses = [(key, portraits[key].jpeg) for key in everyone[:MOST_SIDES] if key in portraits]
    pictures |= dict([(str(key), bytes(jpeg)) for key, jpeg in likenesses if jpeg][:MOST_PORTRAITS])
    champions = [row for row in final.rows if row.rank == 1]
    cover = next((photo for photo in photos if str(photo.id) in pictures), None)
    fallen = _fallen(chronicle)
    cut = [
        f"the first {counted(len(places) - MOST_BOUND, 'issue')}" * (len(places) > MOST_BOUND),
        f"the pages of the last {len(everyone) - MOST_SIDES:,} in the table" * (len(everyone) > MOST_SIDES),
        f"{len(fallen) - MOST_FALLEN:,} of the fallen" * (len(fallen) > MOST_FALLEN),
    ]
    words = chronicle.annals.words
    data = {
        "paper": paper_data(chronicle, pictures),
        "dates": _dates(chronicle),
        "cover": cover and photo_data(cover),
        "champions": [(row.name, row.player) for row in champions] if len(champions) <= 3 else [],
        "figures": _figures(chronicle, len(everyone)),
        "table": sheet,
        "left_out": f"There was no room for {listed(filter(None, cut))}." * any(cut),
        "issues": [issue_data(issue, pictures) for issue in issues],
        "sides_heading": f"The {words.side}s",
        "sides": _sides(chronicle, final, sheet, everyone[:MOST_SIDES], portraits, pictures),
        "fallen": fallen[:MOST_FALLEN],
        "fallen_about": words.roll_of_honour,
        "fallen_emblem": emblem_svg("necromancer", colour=INK),
    }
    return data, pictures


def _shared_out(issues: list[Issue]) -> list[Photo]:
    """Every issue gets its first photo before any gets a second, the latest first."""
    ranked = [(place, photo) for issue in reversed(issues) for place, photo in enumerate(issue.photos)]
    return [photo for _, photo in sorted(ranked, key=lambda each: each[0])[:MOST_PHOTOS]]


def _decided(chronicle: Chronicle) -> list[GameSummary]:
    games = [game for game in chronicle.games if game.stage == Stage.DECIDED]
    return sorted(games, key=lambda game: chronicle.place_of(game.id))


def _everyone(chronicle: Chronicle, final: Final) -> list[UUID]:
    """Those in the final table, then those that played and left."""
    played = (member for game in _decided(chronicle) for member in game.members)
    return list(dict.fromkeys([*(row.entrant for row in final.rows), *played]))


def _dates(chronicle: Chronicle) -> str:
    days = [period.starts_on for period in chronicle.periods]
    days += [chronicle.campaign.ended_on] if chronicle.campaign.ended_on else []
    return " to ".join(dict.fromkeys(date_format(day, "F Y") for day in (min(days), max(days))))


def _figures(chronicle: Chronicle, sides: int) -> list[tuple[str, str]]:
    words = chronicle.annals.words
    games, toll = len(_decided(chronicle)), sum(fortune.toll for fortune in chronicle.fortunes)
    return [
        (f"{sides:,}", words.side + "s" * (sides != 1)),
        (f"{games:,}", words.game + "s" * (games != 1)),
        (f"{toll:,}", words.loss[toll != 1]),
    ]


def _sides(
    chronicle: Chronicle,
    final: Final,
    sheet: dict[str, Any],
    members: list[UUID],
    portraits: Mapping[UUID, Likeness],
    pictures: dict[str, bytes],
) -> list[dict[str, Any]]:
    rows = dict(zip((row.entrant for row in final.rows), sheet["rows"], strict=True))
    profiles, games, sides = chronicle.annals.profiles(), _decided(chronicle), []
    for key in members:
        row, profile = rows.get(key), profiles[key]
        record = [_meeting(game, key) for game in games if key in game.members]
        sides.append(
            {
                "name": chronicle.names[key],
                "rank": nth(row.rank) if row else "",
                "detail": row.detail if row else "Left before the end",
                "emblem": emblem_svg(profile.emblem, colour=INK),
                "figures": list(zip(row.figures, sheet["columns"][2:], strict=True)) if row else [],
                "titles": [title.name for title in final.titles if key in title.holders],
                "picture": str(key) if str(key) in pictures else None,
                "story": plain_paragraphs(portraits[key].story) if key in portraits else [],
                "roster": profile.roster._asdict(),
                "belongings": profile.belongings,
                "record": record[-MOST_GAMES:],
                "record_heading": f"Its last {MOST_GAMES} games" if record[MOST_GAMES:] else "Its season",
            }
        )
    return sides


def _when(game: GameSummary) -> str:
    if game.round_number:
        return f"Round {game.round_number}"
    return date_format(game.day, "j M") if game.day else ""


def _meeting(game: GameSummary, member: UUID) -> tuple[str, str, str, str]:
    """Return when it was, how it went, whom it was against, and the score."""
    own = next(side for side in game.sides if side.member == member)
    others = [side for side in game.sides if side is not own]
    scores = [side.score or 0 for side in (own, *others)]
    against = (
        f"{'with' if game.cooperative else 'v'} {listed(side.name for side in others)}" if others else "alone"
    )
    return _when(game), _VERDICTS[own.outcome], against, "–".join(map(str, scores)) * any(scores)


def _fallen(chronicle: Chronicle) -> list[dict[str, Any]]:
    games, is_final = {game.id: game for game in chronicle.games}, chronicle.annals.words.deaths_are_final
    fallen = []
    for fortune in sorted(chronicle.fortunes, key=lambda each: chronicle.place_of(each.game, each.day)):
        game = games.get(fortune.game) if fortune.game else None
        when = [_when(game), game.scenario] if game else [date_format(fortune.day, "j M")]
        fallen += [
            {
                "name": one.name or one.what,
                "of": " · ".join([one.what] * bool(one.name) + [chronicle.names[fortune.member]]),
                "when": ", ".join(filter(None, when)),
                "note": one.note,
                "is_chief": one.is_chief,
            }
            for one in fortune.fallen
            if is_final or one.name or one.is_chief
        ]
    return fallen

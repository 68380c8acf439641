"""The transaction of a write that is booked once, which slow work steps out of."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from django.db import IntegrityError, connection, transaction

if TYPE_CHECKING:  # a process that is started for heavy work imports this, and has no models
    from common.models import Receipt


class AlreadyBooked(Exception):
    pass


class Booking:
    """The transaction that holds a write together with its receipt."""

    def __init__(self, receipt: "Receipt") -> None:
        self.receipt = receipt
        self.earlier: Receipt | None = None
        self.transaction = ExitStack()
        self.is_open, self._can_step_out = False, True

    def open(self) -> None:
        if self.is_open:
            return
        self.transaction.enter_context(transaction.atomic())
        self.is_open, self.receipt.pk = True, None
        try:
            # A twin that is still running holds this key, so the insert waits for its outcome.
            with transaction.atomic():
                self.receipt.save()
        except IntegrityError:
            self.earlier = type(self.receipt).objects.get(user=self.receipt.user, key=self.receipt.key)
            raise AlreadyBooked from None
        self.transaction.enter_context(connection.execute_wrapper(self._watch))

    def _watch(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        # A savepoint counts too, since the block that made it expects to end inside this transaction.
        self._can_step_out &= sql.startswith("SELECT")
        return execute(sql, *rest)

    def put_off(self) -> bool:
        """Return whether it was given up for now, which it can be until something is written."""
        if not (self.is_open and self._can_step_out):
            return False
        transaction.set_rollback(True)
        self.transaction.close()
        self.is_open = False
        return True


current: ContextVar[Booking | None] = ContextVar("booking", default=None)


@contextmanager
def outside_the_booking() -> Iterator[None]:
    """For slow work before a request's first write. SQLite has one writer, so others would wait."""
    booking = current.get()
    was_put_off = booking is not None and booking.put_off()
    try:
        yield
    finally:
        if was_put_off:
            resume_the_booking()


def resume_the_booking() -> None:
    if booking := current.get():
        booking.open()

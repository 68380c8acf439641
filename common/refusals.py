class Refusal(Exception):
    """A broken rule or bad value, as a sentence for the player. `field` names the input to show it beside."""

    status = 422

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Busy(Refusal):
    """Nothing is wrong with the request, and it can be sent again later."""

    status = 429

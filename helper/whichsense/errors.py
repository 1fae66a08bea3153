"""The one error that Whichsense raises on purpose."""


class WhichsenseError(Exception):
    """Says what failed and what to do next. `code` is stable, so that programs can branch on it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

"""The error that is the user's to mend."""


class InputError(ValueError):
    """Something a user gave us cannot be used. The message is one line that names the cause.

    `code` and `facts` let a page say the same in the reader's language.
    """

    def __init__(self, message: str, code: str = "bad_input", **facts: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.facts = facts

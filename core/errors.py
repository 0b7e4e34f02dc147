"""The one exception that users see."""


class InputError(ValueError):
    """Something the user can put right. The message says what, where and what to do."""

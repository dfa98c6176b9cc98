"""The one error that users see without a traceback."""


class RiddlewalkError(ValueError):
    """Settings or files that cannot be used. The message names the fix."""

"""What may be logged or shown of an unexpected exception."""

import traceback

from starpage.model.errors import StarpageError


def describe(error: BaseException) -> str:
    """Its type and where it was raised. Never its message, which may quote a brief."""
    places = (f"{frame.f_globals.get('__name__')}:{line}" for frame, line in traceback.walk_tb(error.__traceback__))
    return f"{type(error).__name__} at {' > '.join(places)}"


def explain(error: Exception) -> str:
    """What to tell the user of any failure."""
    if isinstance(error, StarpageError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    if isinstance(error, MemoryError):
        return "The machine ran out of memory."
    return f"Starpage failed. To report it, send this line, which holds nothing of your draft: {describe(error)}"

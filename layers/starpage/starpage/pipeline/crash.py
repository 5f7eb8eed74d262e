"""What may be logged of an unexpected exception."""

import traceback


def describe(error: BaseException) -> str:
    """Its type and where it was raised. Never its message, which may quote a brief."""
    places = (f"{frame.f_globals.get('__name__')}:{line}" for frame, line in traceback.walk_tb(error.__traceback__))
    return f"{type(error).__name__} at {' > '.join(places)}"

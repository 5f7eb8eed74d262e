"""The one exception tree. A message says what is wrong, where and what to do, and quotes no brief."""


class StarpageError(Exception):
    """Something that stops a job and that the user can act on."""


class UnreadableDocumentError(StarpageError):
    """A file is empty, damaged, encrypted or of a kind that Starpage does not read."""


class LimitError(StarpageError):
    """An input is past a stated limit."""


class NotFoundError(StarpageError):
    """A stored record that was asked for by name does not exist."""


class ConflictError(StarpageError):
    """A request that the present state of a job or matter does not allow."""


class StorageError(StarpageError):
    """Stored data could not be read or written."""

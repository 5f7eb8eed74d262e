"""A matter's cached model replies, of which each job marks the ones that it used."""

from dataclasses import dataclass

from starpage.storage.store import Store


@dataclass(frozen=True)
class Replies:
    store: Store
    matter: str
    prefix: str
    """The job's place in the store."""

    def read(self, digest: str) -> bytes | None:
        return self.store.read(self._path(digest))

    def mark(self, digest: str) -> None:
        self.store.write(self._marks + digest, b"")

    def keep(self, digest: str, reply: bytes) -> None:
        """The mark comes first, so that no reply is ever stored where forgetting the job would miss it."""
        self.mark(digest)
        self.store.write(self._path(digest), reply)

    def forget(self) -> None:
        """Erase those that the job used. Its marks go with the rest of its blobs."""
        for mark in self.store.paths(self._marks):
            self.store.erase(self._path(mark.removeprefix(self._marks)))

    @property
    def _marks(self) -> str:
        return f"{self.prefix}replies/"

    def _path(self, digest: str) -> str:
        return f"matters/{self.matter}/replies/{digest}"

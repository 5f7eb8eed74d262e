"""A matter's cached model replies, of which each job marks the ones that it used."""

from starpage.storage.store import Store


def forget_replies(store: Store, matter: str, prefix: str) -> None:
    marks = f"{prefix}replies/"
    for path in store.paths(marks):
        store.erase(f"matters/{matter}/replies/{path.removeprefix(marks)}")

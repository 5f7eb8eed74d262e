"""Deleting a check or a matter, with all that was derived from it."""

from starpage.judge.replies import Replies
from starpage.pipeline import drafts
from starpage.pipeline.check import Check
from starpage.pipeline.jobs import Jobs
from starpage.pipeline.review import forget_reviews
from starpage.pipeline.trace_store import forget_traces_from, forget_traces_of
from starpage.storage.store import Store


def forget_check(check: Check) -> None:
    """The check's own records go last, so that an interrupted deletion can be run again."""
    store = check.store
    Replies(store, check.matter, check.prefix).forget()
    forget_traces_from(check)
    for path in store.paths(check.arguments_prefix):
        argument_id = path.removeprefix(check.arguments_prefix)
        store.delete(Jobs(store, check.matter).partition, argument_id)
        forget_check(Check(store, check.matter, argument_id))
    forget_reviews(check)
    store.delete(check.prefix)
    store.erase(check.prefix)
    store.delete(drafts.PARTITION, check.id)


def forget_matter(store: Store, matter: str) -> None:
    checks = f"matters/{matter}/checks/"
    for check_id in {path.removeprefix(checks).partition("/")[0] for path in store.paths(checks)}:
        forget_check(Check(store, matter, check_id))
    forget_traces_of(store, matter)
    store.erase(f"matters/{matter}/")

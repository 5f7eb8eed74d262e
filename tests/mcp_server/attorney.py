"""What only a person can do, done beside the server."""

from contextlib import closing

from starpage.model.review import Ruling
from starpage.pipeline.local import check_named
from starpage.pipeline.review import record_verdict, review_state
from starpage.storage.home import work_store


def reject_first_citation(file):
    with closing(work_store()) as store:
        check = check_named(store, file)
        cited = review_state(check).citations["c1"]
        ruling = Ruling(key=cited.key, binding=cited.binding, decision="rejected", replaces=None)
        record_verdict(check, ruling, "An attorney")

"""The lookup stage: find each of the plan's authorities once."""

import datetime
from collections.abc import Callable, Mapping
from functools import lru_cache

from starpage.lookup.finder import Finder
from starpage.model.errors import StarpageError
from starpage.model.source import Source
from starpage.pipeline.check import Check, Lookups
from starpage.pipeline.history import search_history
from starpage.pipeline.services import Services


def lookup(check: Check, services: Services, progress: Callable[[], None] | None = None) -> datetime.datetime | None:
    """Returns the time at which to run the stage again, if a quota left authorities unchecked."""
    options = check.request().options
    supplied, complaints = read_supplied(check.source_files())
    finder = Finder(services.library, supplied, options.offline, options.law_date, options.fetch_urls)
    results = finder.find_all(check.plan().references, progress)
    used = {result.source.id for result in results}
    for source in supplied:
        if source.id in used:
            check.save(f"sources/{source.id}", source)
    searched = search_history(services, used) if options.search_history and not options.offline else []
    check.save("lookups", Lookups(results=results, notices=[*complaints, *finder.notices, *searched]))
    return max((result.retry_at for result in results if result.retry_at), default=None)


def read_supplied(files: Mapping[str, bytes]) -> tuple[list[Source], list[str]]:
    """The files' sources, and why any was of no use."""
    return _read_supplied(tuple(files.items())) if files else ([], [])


@lru_cache(maxsize=1)
def _read_supplied(files: tuple[tuple[str, bytes], ...]) -> tuple[list[Source], list[str]]:
    """Every brief of a batch comes with the same files."""
    from starpage.sources.supplied import read_source_file  # It loads the document readers.

    sources, complaints = [], []
    for name, data in files:
        try:
            sources.append(read_source_file(data, name))
        except StarpageError as error:
            complaints.append(f"A source file was not used. {error}")
    return sources, complaints

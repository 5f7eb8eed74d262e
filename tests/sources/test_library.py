import datetime

import pytest

from starpage.model.citation import Cite, Reference
from starpage.model.errors import StorageError
from starpage.sources import library as library_module
from starpage.sources.full_text import FullText
from starpage.sources.library import FORMAT, Library
from starpage.sources.provisions import provision_source
from tests.sources.fiction import CITE, case, html, star


def ids(cases):
    return [each.id for each in cases]


def test_a_case_is_found_by_its_first_page_and_from_a_later_one(library):
    library.add(case(html("Denied."), case_id="cl:0"))
    library.add(case(html(f"Tolls {star(101)} are due.")))
    library.add(case(html("Denied."), case_id="cl:2", cites=[CITE._replace(page="99")]))
    assert ids(library.cases_at(CITE)) == ["cl:0", "cl:1"]
    assert library.cases_at(CITE._replace(page="10")) == []
    assert library.case_before(CITE._replace(page="1000")).id == "cl:1"
    assert library.case_before(CITE).id == "cl:2"
    assert library.case_before(CITE._replace(page="99")) is None
    assert ids(library.cases()) == ["cl:0", "cl:1", "cl:2"]


def test_a_common_name_does_not_crowd_out_the_case(library, monkeypatch):
    monkeypatch.setattr(library_module, "NAME_SCAN", 3)
    for number in range(8):
        library.add(case("x", case_id=f"cl:{number}", name="United States v. Quill", year=1990 + number))
    library.add(case("x", case_id="cl:9", name="Quill v. Tidewell"))
    assert library.cases_named("Quill v. Tidewell, Inc.")[0].id == "cl:9"
    assert library.cases_named("United States v. Quill", 1996)[0].id == "cl:6"
    assert library.cases_named("Sorrel v. Wexcombe") == []


def test_citing_cases_are_known_by_link_or_by_text_whichever_came_first(library):
    other = [Cite("902", "U.S.", "1")]
    library.add(case(html("See 901 U. S. 100, 103."), case_id="cl:2", cites=other))
    library.add(case(html("Reported at 901 U.S. 100.")))
    library.add(case(html('See <a href="/opinion/1/quill/">Quill</a>.'), case_id="cl:3", cites=other))
    library.add(case(html("See 901 U.S. 1000."), case_id="cl:4", cites=other))
    assert ids(library.cases_citing("cl:1")) == ["cl:2", "cl:3"]


def test_adding_again_replaces_the_text_and_its_entries(library):
    library.add(case(html("Old.")))
    assert library.source("cl:1").text == "Old."
    library.add(case(html("New."), name="Sorrel v. Wexcombe", cites=[CITE._replace(page="200")]))
    library.add(case(""))
    assert library.source("cl:1").text == "New."
    assert (library.cases_at(CITE), library.cases_named("Quill v. Harlow")) == ([], [])


def test_a_case_without_text_has_a_record_and_no_source(library):
    library.add(case(""))
    assert (library.case("cl:1").length, library.source("cl:1")) == (None, None)


def test_the_nearest_edition_is_read(library):
    reference = Reference(kind="statute", authority="53 U.S.C. § 1")
    for year in (2010, 2020):
        library.add(provision_source("statute", reference.authority, "", [str(year)], datetime.date(year, 1, 1)))
    read = [library.provision(reference, datetime.date(year, 1, 1)).text for year in (1990, 2012, 2019)]
    assert read == ["2010", "2010", "2020"]


def test_a_library_of_another_format_is_refused(library):
    library.store.put([FORMAT._replace(value="99")])
    with pytest.raises(StorageError, match="another version"):
        Library(library.store)


def test_phrase_search(library):
    index = FullText(library.store)
    assert index.search("toll") == []
    index.add("cl:1", "The toll, once due, is owed.", "a")
    index.add("cl:2", "Once due, the toll is owed.", "b")
    assert index.search('"toll once* (DUE') == ["cl:1"]
    index.add("cl:1", "Nothing is owed.", "c")
    assert (index.search("toll once due"), index.search("nothing is owed")) == ([], ["cl:1"])

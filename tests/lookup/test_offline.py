import datetime
import subprocess
import sys

import pytest

from starpage.model.citation import Cite, Reference
from starpage.model.report import CheckOptions
from starpage.model.source import CaseRecord
from starpage.pipeline.check import Check, Plan, Request
from starpage.pipeline.lookup import lookup
from starpage.pipeline.services import Services
from starpage.sources.opinions import OpinionMarkup, case_source
from starpage.sources.provisions import provision_source
from starpage.sources.supplied import read_source_file
from tests.lookup.fakes import FILLER, MARLOW, OSGOOD, outcome

MARLOW_FILE = (
    b"# Marlow v. Quist Ferry Co., 901 F.3d 100 (9th Cir. 2004)\n\nThe toll was lawful, as the user's copy says."
)


def shelve(library, case):
    record = CaseRecord(id=f"cl:{case.id}", cluster_id=case.id, name=case.name, cites=[case.cite], date=case.date)
    library.add(case_source(record, [OpinionMarkup(FILLER * 2)]))


def statute(section, year=None):
    authority = f"99 U.S.C. § {section}"
    return Reference(kind="statute", authority=authority, code="U.S.C.", title="99", section=section, year=year)


def test_a_case_outside_the_library_is_unverified_with_what_was_tried_and_where_to_look(site, find):
    missing = find(MARLOW.reference(), offline=True)
    assert outcome(missing) == ("not_found", "warning unverified")
    assert "--sources" in missing.findings[0].message
    assert [attempt.query for attempt in missing.source.tried] == ["901 F.3d 100", MARLOW.name]
    labels = [link.label for link in missing.source.search_links]
    assert labels[:2] == ["Justia", "Google Scholar"]
    assert "Ninth Circuit" in labels[-1]
    assert site.requests == find.notices == []


def test_a_case_found_by_its_cite_is_not_searched_for_by_name(find, library):
    shelve(library, MARLOW)
    found = find(MARLOW.reference(), offline=True)
    assert (outcome(found), found.source.sha256) == (("found",), library.source("cl:1").sha256)
    assert MARLOW.name not in [attempt.query for attempt in found.source.tried]


def test_a_short_cite_without_its_full_cite_is_not_guessed_at(find, library):
    shelve(library, MARLOW)
    orphan = find(Reference(kind="case", case_name="Marlow"), offline=True)
    assert outcome(orphan) == ("not_found", "warning unverified")
    assert "no full citation" in orphan.findings[0].message


def test_one_failure_marks_one_reference_and_quotes_nothing(find, library, monkeypatch):
    shelve(library, MARLOW)
    monkeypatch.setattr(library, "cases_named", lambda *_: int("privileged words"))
    monkeypatch.setattr(library, "holds_whole", lambda *_: int("privileged words"))
    lookups = find(OSGOOD.reference(), statute("7"), MARLOW.reference(), offline=True)
    assert [each.source.status for each in lookups] == ["lookup_failed", "lookup_failed", "found"]
    assert "privileged" not in repr([lookups, find.notices])


@pytest.mark.parametrize(("year", "as_of", "edition"), [(2012, 2024, 2012), (None, 2013, 2012), (None, 2024, 2021)])
def test_a_provision_is_read_as_of_the_citations_year_or_else_the_checks(find, library, year, as_of, edition):
    for held in (2012, 2021):
        library.add(
            provision_source("statute", "99 U.S.C. § 7", "Tolls", ["A toll is due."], datetime.date(held, 1, 3))
        )
    assert find(statute("7", year), offline=True, as_of=datetime.date(as_of, 5, 1)).source.as_of.year == edition


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        (statute("8", 2021), ("contradicted", "error no_such_section")),
        (statute("8"), ("not_found", "warning no_such_section")),
        (statute("8", 1994), ("not_found", "warning no_such_section")),
        (statute("8-12", 2021), ("not_found", "warning unverified")),
        (statute("8", 2021).model_copy(update={"title": "98"}), ("not_found", "warning unverified")),
    ],
)
def test_no_such_section_needs_the_whole_code_of_the_same_year(find, library, reference, expected):
    library.mark_whole(statute(""), datetime.date(2021, 1, 13))
    result = find(reference, offline=True, as_of=datetime.date(2025, 5, 1))
    assert outcome(result) == expected
    if "warning no_such_section" in expected:
        assert "January 13, 2021" in result.findings[0].message
        assert str(reference.year or "May 1, 2025") in result.findings[0].message


def test_secondary_material_is_not_checked_and_has_a_search_link(find):
    article = find(Reference(kind="secondary", author="Ada Pell", title="Tolls & Ferries"), offline=True)
    assert outcome(article) == ("not_checked",)
    assert article.source.search_links[0].url.endswith("q=Ada%20Pell%20Tolls%20%26%20Ferries")


@pytest.mark.parametrize("data", [MARLOW_FILE, b"# Marlow\n\n**Cluster ID:** 1\n\nThe toll was lawful."])
def test_a_supplied_file_comes_before_the_library(find, library, data):
    shelve(library, MARLOW)
    supplied = read_source_file(data, "marlow.md")
    found = find(MARLOW.reference(), supplied=[supplied], offline=True)
    assert (outcome(found), found.source.id) == (("found",), supplied.id)


def test_a_supplied_file_serves_a_database_cite(find):
    supplied = read_source_file(
        b"# Pell v. Underhay, 2021 WL 55501 (S.D.N.Y. Mar. 4, 2021)\n\nCosts are taxed.", "p.md"
    )
    cited = Reference(kind="case", case_name="Pell v. Underhay", cites=[Cite("2021", "WL", "55501")], year=2021)
    assert find(cited, supplied=[supplied], offline=True).source.id == supplied.id


def test_the_stage_keeps_a_supplied_file_with_the_check_and_out_of_the_library(library, tmp_path):
    services = Services(library.store, library.store, tmp_path)
    request = Request(filename="brief.md", options=CheckOptions(offline=True))
    check = Check.create(services.work, "local", request, b"", {"marlow.md": MARLOW_FILE, "empty.pdf": b""})
    check.save("plan", Plan(references=[MARLOW.reference()], reference_of={}, order=[], batches=0, record_cites=0))
    assert lookup(check, services) is None
    (result,) = check.lookups().results
    assert services.work.read(f"{check.prefix}sources/{result.source.id}.json")
    assert library.source_ids() == []
    assert "empty.pdf" in check.lookups().notices[0]


def test_an_offline_lookup_loads_no_http_client():
    program = """
import datetime, sys
from starpage.model.citation import Reference
from starpage.pipeline.lookup import Finder, Services
Finder(Services.local().library, [], True, datetime.date.today()).find_all([Reference(kind="case", case_name="A v. B")])
print("httpx" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"


def test_a_file_with_only_a_name_is_read_but_does_not_confirm_the_cite(find):
    supplied = read_source_file(b"The toll was lawful.", "Osgood_v_Tarrant.txt")
    found, other = find(OSGOOD.reference(), MARLOW.reference(), supplied=[supplied], offline=True)
    assert (outcome(found), found.source.id, other.source.id) == (("found", "warning unverified"), supplied.id, None)


def test_a_title_without_its_repealed_sections_proves_no_error(find, library):
    library.mark_whole(statute(""), datetime.date(2021, 1, 13), in_force_only=True)
    assert outcome(find(statute("8", 2021), offline=True)) == ("not_found", "warning no_such_section")

import gzip
import json
import zipfile

import pytest
from typer.testing import CliRunner

from starpage.cli.commands.library import app
from starpage.model.citation import Cite, Reference
from starpage.sources.full_text import FullText
from starpage.sources.importing import bulk, rule_sets
from starpage.sources.importing.importer import import_paths
from starpage.sources.importing.selection import Selection
from tests.sources.fiction import CAP_CASE, CAP_HTML, ECFR_SECTION, USLM, write_bulk


@pytest.fixture
def law(tmp_path):
    (tmp_path / "law").mkdir()
    return tmp_path / "law"


def run(*arguments):
    return CliRunner().invoke(app, ["library", "import", *map(str, arguments), "--offline"])


def contents(library):
    with library.store.connection() as db:
        return [db.execute(f"SELECT * FROM {table} ORDER BY 1, 2").fetchall() for table in ("items", "blobs")]


def test_a_folder_of_every_format(law, library):
    write_bulk(law / "courtlistener")
    with zipfile.ZipFile(law / "usc53.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("usc53.xml", USLM)
    with zipfile.ZipFile(law / "90.zip", "w") as archive:
        archive.writestr("json/0005-01.json", json.dumps(CAP_CASE))
        archive.writestr("html/0005-01.html", CAP_HTML)
    (law / "title-51-part-7-2024-05-17.xml.gz").write_bytes(gzip.compress(ECFR_SECTION.encode()))
    (law / "README.md").write_text("# Our law\n\nRefreshed each quarter.")
    (law / "again").symlink_to(law)

    result = run(law)

    assert result.exit_code == 0
    assert [line for line in result.stdout.splitlines() if "Passed over" in line] == [
        f"Passed over {law / 'README.md'}: no citation in its heading."
    ]
    (found,) = library.cases_at(Cite("901", "F.3d", "200"))
    assert (found.court, found.docket_number, library.cases_citing("cl:1")) == ("ca9", "17-2", [found])
    assert library.source("cl:2").text.endswith('The "toll" for crossing 2 is due.')
    assert FullText(library.store).search("due at the landing") == ["cap:77"]
    assert "law:51 C.F.R. § 7.1@2024-05-17" in library.source_ids()
    assert [(code.title, code.code) for code, _ in library.whole_codes()] == [("53", "U.S.C.")]
    assert "53 U.S.C., as of 2019-06-01" in CliRunner().invoke(app, ["library", "status"]).stdout

    before = contents(library)
    run(law)
    assert contents(library) == before


@pytest.mark.parametrize(("option", "kept"), [(["--court", "CA9"], ["cl:2"]), (["--reporter", "U. S."], ["cl:1"])])
def test_only_some_courts_or_reporters(law, library, option, kept):
    run(write_bulk(law), *option)
    assert [case.id for case in library.cases()] == kept


@pytest.mark.parametrize("stop_at", ["opinions-2026-09-30.csv.bz2: 100 rows", "200 cases"])
def test_an_interrupted_import_goes_on_where_it_stopped(law, library, home, monkeypatch, stop_at):
    monkeypatch.setattr(bulk, "ROWS_PER_COMMIT", 50)
    write_bulk(law, cases=310)

    def interrupt(step):
        if step == stop_at:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_paths(library.store, [law], Selection(), interrupt)
    steps = []
    import_paths(library.store, [law], Selection(), steps.append)

    assert not any(step.endswith((": 50 rows", ": 100 rows")) for step in steps)
    assert sum(bool(case.length) for case in library.cases()) == 310
    assert not list(home.glob("import-*"))


def test_a_bad_file_is_named_and_does_not_stop_the_rest(law, library):
    (law / "a.zip").write_bytes(b"PK\x03\x04 cut")
    (law / "b.xml").write_text(USLM[:-20])
    (law / "c.md").write_text("# Quill v. Harlow, 901 U.S. 100 (2018)\n\nThe toll is due.")
    opinions = next(write_bulk(law).glob("opinions-*"))
    opinions.write_bytes(opinions.read_bytes()[:-30])

    result = run(law, law / "missing")

    assert result.exit_code == 2
    assert all(name in result.stderr for name in ("a.zip", "b.xml", opinions.name, "missing"))
    assert [case.name for case in library.cases()] == ["Quill v. Harlow"]
    assert list(library.whole_codes()) == []


def test_opinions_need_their_clusters(law):
    result = run(next(write_bulk(law).glob("opinions-*")))
    assert (result.exit_code, "needs the opinion-clusters file" in result.stderr) == (2, True)


def test_a_rule_set_is_whole_only_with_every_rule(law, library, monkeypatch):
    monkeypatch.setattr(rule_sets, "RULES", {"Fed. R. Evid.": "101-102"})
    rules = Reference(kind="rule", code="Fed. R. Evid.")
    (law / "101.md").write_text("# Fed. R. Evid. 101\n\nTolls are relevant.\n\n(As amended, eff. Dec. 1, 2024.)")
    run(law)
    assert library.holds_whole(rules) is None
    (law / "102.md").write_text("# Fed. R. Evid. 102\n\nSo are fees.")
    run(law)
    assert str(library.holds_whole(rules)) == "2024-12-01"


def test_bulk_files_inside_nested_zips(law, library, tmp_path):
    with zipfile.ZipFile(tmp_path / "inner.zip", "w") as inner:
        for file in write_bulk(tmp_path / "bulk").iterdir():
            inner.write(file, file.name)
    with zipfile.ZipFile(law / "outer.zip", "w") as outer:
        outer.write(tmp_path / "inner.zip", "inner.zip")
    assert run(law).exit_code == 0
    assert [case.id for case in library.cases()] == ["cl:1", "cl:2"]


def test_a_day_that_does_not_exist_in_a_name_is_no_date(law, library):
    (law / "title-53-2024-02-30.xml").write_text(ECFR_SECTION, encoding="utf-8")
    assert run(law).exit_code == 0
    assert [source_id.rpartition("@")[2] for source_id in library.source_ids()] == ["undated"]

import datetime
from contextlib import closing

import pytest

from starpage.aws.embedding import MODEL_FILES, download_model
from starpage.aws.shelving import load_library, upload_model
from starpage.model.citation import Cite, Reference
from starpage.model.source import CaseRecord
from starpage.sources.library import Library
from starpage.sources.opinions import OpinionMarkup, case_source
from starpage.storage.sqlite import SqliteStore


@pytest.fixture
def stores(tmp_path):
    with closing(SqliteStore(tmp_path / "local")) as local, closing(SqliteStore(tmp_path / "shared")) as shared:
        yield local, shared


def case(number, *paragraphs):
    record = CaseRecord(id=f"cl:{number}", name="Fable v. Story", cites=[Cite("901", "F.3d", str(number))])
    return case_source(record, [OpinionMarkup(f"<p>{text}</p>") for text in paragraphs])


def test_texts_bare_records_links_and_whole_codes_are_loaded_once(stores):
    local, shared = map(Library, stores)
    title = Reference(kind="statute", code="U.S.C.", title="53")
    local.add(case(1, "A fictional opinion."))
    local.add(case(2))
    local.add_links([("cl:1", "cl:2")])
    local.mark_whole(title, datetime.date(2024, 1, 1))

    assert load_library(local, shared.store) == 2
    assert shared.source("cl:1") == local.source("cl:1")
    assert shared.cases_at(Cite("901", "F.3d", "2")) == [local.case("cl:2")]
    assert [citing.id for citing in shared.cases_citing("cl:2")] == ["cl:1"]
    assert shared.holds_whole(title) == datetime.date(2024, 1, 1)

    local.add(case(1, "A corrected opinion."))
    assert load_library(local, shared.store) == 1
    assert "corrected" in Library(shared.store).source("cl:1").text


def test_a_function_gets_the_model_once_it_has_been_uploaded(stores, tmp_path):
    _, law = stores
    download_model(law, tmp_path / "function")
    assert not (tmp_path / "function").exists()
    for name in MODEL_FILES:
        (tmp_path / "models" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "models" / name).write_text(name)
    upload_model(tmp_path / "models", law)
    download_model(law, tmp_path / "function")
    assert [(tmp_path / "function" / name).read_text() for name in MODEL_FILES] == MODEL_FILES

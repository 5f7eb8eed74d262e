"""What an assistant cannot reach or do."""

import logging

import pytest
from mcp.server.mcpserver.exceptions import ToolError

from starpage.mcp.server import _guarded
from tests.example import BRIEF, report_of, starpage


@pytest.fixture(scope="module")
def other_matter(office):
    """A draft outside the named folder, whose own name begins with that folder's."""
    (office / "matters-private").mkdir()
    path = office / "matters-private" / "secret.md"
    path.write_text(BRIEF.read_text())
    return path


def test_no_tool_decides_anything_or_takes_the_users_options(assistant):
    tools = assistant.ask("list_tools").tools
    assert {tool.name for tool in tools} == {
        *("look_up_citation", "read_source", "verify_quotations", "check_document", "read_check", "list_citations"),
        *("trace_proposition", "corroborate_holding", "analyse_argument"),
        *("open_review_page", "review_page_data", "build_audit_record"),
    }
    assert {name for tool in tools for name in tool.input_schema["properties"]} == {
        *("citation", "quotations", "sources", "cursor", "text", "path", "name", "as_of", "check", "source_id"),
        *("proposition", "siblings", "holding_id", "question", "jurisdiction"),
    }
    assert [tool.name for tool in tools if not tool.output_schema] == ["review_page_data"]


def test_no_path_leads_out_of_the_named_folder(assistant, brief, other_matter):
    (brief.parent / "link.md").symlink_to(other_matter)
    (brief.parent / "folder").symlink_to(other_matter.parent)
    ways = [other_matter, "../matters-private/secret.md", brief.parent / "link.md", brief.parent / "folder/secret.md"]
    for path in map(str, [*ways, other_matter.with_name("missing.md")]):
        assert "leads outside" in assistant.refusal("check_document", path=path)
        assert "leads outside" in assistant.refusal("open_review_page", check=path)
    for folder in map(str, (other_matter.parent, brief.parent, brief.parent / "folder")):
        assert "leads outside" in assistant.refusal("read_source", citation="901 F.3d 100", sources=folder)
    assert "should match" in assistant.refusal("check_document", text="A memo.", name="../matters-private/memo")


def test_a_link_in_a_reports_place_is_not_written_through(assistant, brief, other_matter):
    brief.with_name(f"{brief.stem}-cite-check.html").symlink_to(other_matter)
    assistant("open_review_page", check=assistant("check_document", path=str(brief))["check_id"])
    assert other_matter.read_text() == BRIEF.read_text()


def test_the_users_checks_are_reached_only_by_a_file_in_the_folder(assistant, brief, other_matter):
    starpage("check", brief, other_matter, "--offline", "--out", brief.parent)
    assert assistant("read_check", check=str(brief))["check_id"] == report_of(brief.with_suffix(""))["id"]
    assert "in this session" in assistant.refusal("read_check", check=report_of(brief.parent / "secret")["id"])
    for ending in ("json", "html"):
        assert "not a draft" in assistant.refusal("read_check", check=str(brief.parent / f"secret-cite-check.{ending}"))


def test_without_a_root_only_text_is_checked_and_nothing_is_written(rootless, brief):
    check = rootless("check_document", text=BRIEF.read_text())["check_id"]
    assert rootless("read_check", check=check)["citations"]["error"]
    assert "--root" in rootless.refusal("check_document", path=str(brief))
    assert "--root" in rootless.refusal("open_review_page", check=check)
    assert "--root" in rootless.refusal("build_audit_record", check=check)
    assert "shows no pages" in rootless.refusal("review_page_data", check=check)
    assert "needs a model" in rootless.refusal("analyse_argument", check=check)


def test_a_root_that_is_no_folder_stops_the_server(tmp_path):
    run = starpage("mcp", "--offline", "--root", tmp_path / "missing")
    assert (run.status, run.out) == (2, "")
    assert "is not a folder" in run.err


def test_a_crash_puts_no_draft_in_the_log_or_the_answer(caplog):
    def tool(text):
        raise KeyError(text)

    with caplog.at_level(logging.DEBUG), pytest.raises(ToolError, match="nothing was verified") as failure:
        _guarded(tool)(text="privileged words")
    assert "KeyError" in caplog.text
    assert "privileged" not in caplog.text + str(failure.value)

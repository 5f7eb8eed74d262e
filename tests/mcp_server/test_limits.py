"""What an assistant cannot reach or do."""

import logging
from contextlib import closing

import pytest
from mcp.server.mcpserver.exceptions import ToolError

from starpage.judge.budget import Budget, spent_by_process
from starpage.mcp.roots import Roots
from starpage.mcp.server import _guarded
from starpage.mcp.session import Session
from starpage.model.report import CheckOptions
from starpage.pipeline.local import check_named
from starpage.pipeline.review import review_state
from starpage.storage.home import work_store
from tests.example import BRIEF, report_of, starpage
from tests.mcp_server.assistant import connect
from tests.mcp_server.attorney import reject_first_citation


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


def rejected(assistant, check):
    return "attorney_verdict" in assistant("list_citations", check=check)["citations"][0]


def test_verdicts_on_a_copy_elsewhere_neither_reach_the_assistant_nor_are_hidden_by_it(assistant, brief, other_matter):
    original = other_matter.with_name(brief.name)
    original.write_text(brief.read_text())
    starpage("check", original, "--offline")
    reject_first_citation(original)
    assert "has not been checked" in assistant.refusal("read_check", check=str(brief))
    assert not rejected(assistant, assistant("check_document", path=str(brief))["check_id"])
    assert not rejected(assistant, str(brief))
    starpage("check", original, "--offline")
    with closing(work_store()) as store:
        assert review_state(check_named(store, original)).citations["c1"].verdict.decision == "rejected"


def test_verdicts_carry_to_a_redraft_at_the_same_path(assistant, brief):
    assistant("check_document", path=str(brief))
    reject_first_citation(brief)
    brief.write_text(f"{brief.read_text()}\nRespectfully submitted.\n")
    assert rejected(assistant, assistant("check_document", path=str(brief))["check_id"])


def test_verdicts_on_text_stay_in_their_folder_until_it_is_forgotten(assistant, rootless, office):
    draft, place = {"text": BRIEF.read_text(), "name": "kept"}, office / "matters" / "kept-assistant-draft.md"
    assistant("check_document", **draft)
    reject_first_citation(place)
    assert not rejected(rootless, rootless("check_document", **draft)["check_id"])
    check = assistant("check_document", **draft)["check_id"]
    assert rejected(assistant, check)
    assert starpage("forget", place).status == 0
    assert "deleted" in assistant.refusal("read_check", check=check)


def test_the_cost_limit_is_for_all_calls_together(tmp_path):
    store = work_store()
    session = Session(None, Roots([]), CheckOptions(max_cost=spent_by_process() + 5))
    left = []
    for job in ("first", "second"):
        budget = Budget(store, f"{tmp_path.name}/{job}", 10)
        budget.settle(budget.reserve(4, 60), 3)
        left.append(session.remaining_options().max_cost)
    store.close()
    assert left == pytest.approx([2, 0])


def test_a_check_past_the_cost_limit_says_so(office, claude, brief):
    options = ("--model", "claude", "--max-cost", 0)
    with connect(office / "home", office / "spent.log", *options, environment=claude.environment) as spent:
        assert "cost limit" in spent("check_document", text=brief.read_text())["limits"][0]


def test_a_misspelt_argument_or_a_files_name_as_text_checks_nothing(assistant):
    assert "no argument asof" in assistant.refusal("check_document", text="A memo.", asof="2020-01-01")
    assert "Give it as path" in assistant.refusal("check_document", text="drafts/Reply brief.docx")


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

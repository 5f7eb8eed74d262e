import json
from pathlib import Path

from tests.example import report_of, starpage

MEMO = (
    'The burden "therefore rests on the {}, because the carrier alone knows what happened below deck." *Harlow Ferry'
    " Co. v. Quill*, 901 F.3d 100, 102 (9th Cir. 2018)."
)


def test_a_draft_is_checked_fixed_and_checked_again(assistant):
    first = assistant("check_document", text=MEMO.format("shipper"))
    (point,) = first["points"]
    assert (point["kind"], point["code"]) == ("error", "misquote")
    assert "rests on the carrier" in point["fix"]
    second = assistant("check_document", text=MEMO.format("carrier"))
    assert (second["points"], second["complete"], second["citations"]["found"]) == ([], True, 1)
    assert any("Support was not assessed" in limit for limit in second["limits"])
    (listed,) = assistant("list_citations", check=second["check_id"])["citations"]
    assert (listed["passage_page"], listed["checks"]) == (
        "102",
        "quotation verified; pin verified; support not assessed",
    )


def test_a_file_gets_the_commands_result_with_progress_and_nothing_in_the_log(assistant, brief):
    steps = []

    async def note(progress, total, message):
        steps.append(progress)

    answer = assistant.ask("call_tool", "check_document", {"path": str(brief)}, progress_callback=note)
    result = answer.structured_content
    starpage("check", brief, "--offline")
    summary = report_of(brief.with_suffix(""))["summary"]
    assert (result["citations"]["error"], result["complete"]) == (summary["errors"], False)
    kinds = [point["kind"] for point in result["points"]]
    assert list(dict.fromkeys(kinds)) == ["error", "warning", "unverified", "note"]
    assert "Do not call it verified" in result["unverified_means"]
    assert len(steps) > 3
    assistant.refusal("corroborate_holding", citation="the Juniper Vale matter")
    assert assistant.log.read_text() == ""


def test_a_long_check_is_paged_with_nothing_lost(assistant):
    unknown = (f"Tolls are debts. Marrowby v. Packet Co., 512 F.3d {page} (1st Cir. 2008)." for page in range(1, 301))
    first = assistant("check_document", text="\n\n".join([*unknown, MEMO.format("shipper")]))
    pages = assistant.pages("read_check", check=first["check_id"])
    points = [point for page in pages for point in page["points"]]
    assert pages[0] == first
    assert len(pages) > 2
    assert max(len(json.dumps(page, ensure_ascii=False)) for page in pages) < 18_000
    assert len({point["authority"] for point in points}) == first["total_points"] == 301
    assert points[0]["kind"] == "error"
    listed = [
        each["id"] for page in assistant.pages("list_citations", check=first["check_id"]) for each in page["citations"]
    ]
    assert listed == [f"c{number}" for number in range(1, 302)]


def test_the_review_page_and_audit_record_are_written_beside_the_draft(assistant, brief):
    check = assistant("check_document", path=str(brief))["check_id"]
    opened, audit = assistant("open_review_page", check=check), assistant("build_audit_record", check=check)
    assert (opened["file"], opened["shown_in_conversation"]) == (f"{brief.with_suffix('')}-cite-check.html", False)
    assert "Juniper Vale" in Path(opened["file"]).read_text()
    assert audit["awaiting_review"]
    verified = starpage("audit", brief, "--verify")
    assert (verified.status, verified.out.count(audit["seal"])) == (0, 2)


def test_no_record_is_made_of_a_file_that_has_changed(assistant, brief):
    check = assistant("check_document", path=str(brief))["check_id"]
    brief.write_text("Withdrawn.")
    assert "has changed" in assistant.refusal("build_audit_record", check=check)
    assert assistant("read_check", check=check)["points"]


def test_reports_on_text_take_no_files_place(assistant, office):
    check = assistant("check_document", text=MEMO.format("carrier"), name="Reply brief")["check_id"]
    file = Path(assistant("open_review_page", check=check)["file"])
    assert file == office / "matters" / "Reply brief-assistant-draft-cite-check.html"
    assert file.stat().st_mode & 0o077 == 0


def test_bad_input_is_answered_with_its_cause(assistant, brief):
    assert "text or as path" in assistant.refusal("check_document")
    assert "text or as path" in assistant.refusal("check_document", text="A memo.", path=str(brief))
    assert "has not been checked" in assistant.refusal("read_check", check=str(brief))
    assert "does not exist" in assistant.refusal("check_document", path="missing.pdf")
    assert "not a path" in assistant.refusal("check_document", path="a\0b.md")
    brief.with_suffix(".pdf").write_bytes(b"%PDF-1.7 cut off")
    assert brief.stem in assistant.refusal("check_document", path=str(brief.with_suffix(".pdf")))

from starpage.pipeline.check import Check
from starpage.pipeline.run import run_check
from starpage.pipeline.submission import complete
from tests.api.test_checks import CHECKS, submit
from tests.documents.word_files import paragraph
from tests.reports.test_word_comments import CITE, SENTENCE, covered, draft


def ask_for_word(call, backend, work, job):
    check = Check(work, "m1", job["id"])
    complete(check, backend.services, run_check(check, backend.services))
    return call("GET", f"{CHECKS}/{job['id']}/reports/docx")


def test_a_word_draft_comes_back_with_comments(call, backend, work):
    receipt = submit(call, {"filename": "brief.docx"})
    work.write(receipt["draft_upload"]["fields"]["key"], draft(paragraph(SENTENCE)))
    call("POST", f"{CHECKS}/{receipt['job']['id']}/start")
    _, download = ask_for_word(call, backend, work, receipt["job"])
    assert covered(work.read(download["url"]))["2"] == CITE


def test_pasted_text_has_no_commented_copy(call, backend, work):
    status, answer = ask_for_word(call, backend, work, submit(call)["job"])
    assert status == 404
    assert "not a Word file" in answer["message"]

from starpage.pipeline.check import Check
from starpage.pipeline.run import run_check
from starpage.pipeline.submission import complete
from tests.api.test_checks import CHECKS, submit
from tests.documents.word_files import paragraph
from tests.reports.test_word_comments import CITE, SENTENCE, covered, draft


def ask_for_word(call, backend, job):
    check = Check(backend.services.work, "m1", job["id"])
    complete(check, backend.services, run_check(check, backend.services))
    return call("GET", f"{CHECKS}/{job['id']}/reports/docx")


def test_a_word_draft_comes_back_with_comments(call, backend):
    receipt = submit(call, {"filename": "brief.docx"})
    backend.services.work.write(receipt["draft_upload"]["fields"]["key"], draft(paragraph(SENTENCE)))
    call("POST", f"{CHECKS}/{receipt['job']['id']}/start")
    _, download = ask_for_word(call, backend, receipt["job"])
    assert covered(backend.services.work.read(download["url"]))["2"] == CITE


def test_pasted_text_has_no_commented_copy(call, backend):
    status, answer = ask_for_word(call, backend, submit(call)["job"])
    assert status == 404
    assert "not a Word file" in answer["message"]

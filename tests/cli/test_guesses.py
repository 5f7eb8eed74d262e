"""What a check says of an Id. that could mean several of the fictional example cases."""

import pytest

from tests.example import report_of, starpage

TENNANT = "Tennant v. Brackwater Storage Corp., 612 F.2d 410, 413 (9th Cir. 1980)"
HARLOW = "Harlow Ferry Co. v. Quill, 901 F.3d 100, 101 (9th Cir. 2018)"
INVENTED = "“A carrier that loses its own logbook has confessed its negligence to the world.”"

pytestmark = pytest.mark.usefixtures("library")


@pytest.mark.parametrize(("cited", "severity"), [(TENNANT, "error"), (f"{HARLOW}; {TENNANT}", "warning")])
def test_a_guessed_antecedent_never_makes_an_error(tmp_path, cited, severity):
    starpage("check", "-", "--offline", "--out", tmp_path, stdin=f"Bailees answer. {cited}. {INVENTED} Id.".encode())
    findings = report_of(tmp_path / "stdin")["citations"][-1]["findings"]
    assert [each["severity"] for each in findings if each["code"] == "quote_not_found"] == [severity]

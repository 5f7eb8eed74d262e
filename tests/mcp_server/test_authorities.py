"""Every authority here is fictional."""

import pytest

HARLOW = "Harlow Ferry Co. v. Quill, 901 F.3d 100{} (9th Cir. 2018)"
SORREL = "Sorrel v. Northgate Lines, Inc., 734 F.3d 55 (9th Cir. 2013)"
UNKNOWN = "Marrowby v. Teal Island Packet Co., 512 F.3d 700 (1st Cir. 2008)"
BURDEN = "The burden of explaining a loss therefore rests on the carrier"


def codes(result):
    return [finding["code"] for finding in result.get("findings", [])]


@pytest.mark.parametrize(
    ("citation", "result", "found"),
    [
        (HARLOW.format(", 102"), "found", []),
        ("*Harlow Ferry Co. v. Quill*, 901 F.3d 100 (9th Cir. 2018).", "found", []),
        ("901 F.3d 100", "found", []),
        ("53 U.S.C. § 101(a)", "found", []),
        ("Abernathy v. Coldharbor Marine, Inc., 734 F.3d 55 (9th Cir. 2013)", "error", ["name_mismatch"]),
        (SORREL, "warning", ["negative_history"]),
        (UNKNOWN, "unverified", ["unverified"]),
    ],
)
def test_a_citation_is_looked_up(assistant, citation, result, found):
    answer = assistant("look_up_citation", citation=citation)
    assert (answer["result"], codes(answer)) == (result, found)


def test_a_case_comes_with_the_pages_of_each_opinion(assistant):
    opinions = assistant("look_up_citation", citation=HARLOW.format(""))["opinions"]
    assert [(each["kind"], each["pages"]) for each in opinions[-2:]] == [
        ("majority", "100-104"),
        ("dissent", "105-106"),
    ]


def test_an_authority_that_no_source_has_is_neither_passed_nor_condemned(assistant):
    tried = assistant("verify_quotations", citation=UNKNOWN, quotations=[BURDEN])
    assert "do not call it fake" in tried["authority"]["meaning"]
    assert [(each["ready"], each["words"]) for each in tried["quotations"]] == [(False, "unchecked")]
    assert assistant("read_source", citation=UNKNOWN)["text"] == []
    assert "Nothing is known" in assistant("corroborate_holding", citation=UNKNOWN)["coverage"]


@pytest.mark.parametrize("citation", ["Id. at 102", "Harlow Ferry, 901 F.3d at 102", "the ferry case"])
def test_only_a_full_citation_is_looked_up(assistant, citation):
    assert "not a full citation" in assistant.refusal("look_up_citation", citation=citation)


def test_two_citations_are_refused_so_that_one_does_not_vouch_for_both(assistant):
    assert "2 citations" in assistant.refusal("look_up_citation", citation=f"{SORREL}; {UNKNOWN}")


def test_a_nested_citation_is_named_as_not_looked_up(assistant):
    answer = assistant("look_up_citation", citation=f"{HARLOW.format(', 101')} (quoting {UNKNOWN})")
    assert (answer["result"], answer["not_looked_up"]) == ("found", [UNKNOWN])


def test_a_pin_reads_its_pages_and_says_whose_they_are(assistant):
    text = assistant("read_source", citation=HARLOW.format(", 104-05"))["text"]
    assert [(piece["page"], piece["opinion"]) for piece in text] == [("104", "majority"), ("105", "dissent")]
    assert text[0]["words"].startswith("Finally, the company")


def test_a_page_that_is_not_held_gives_no_other_in_its_place(assistant):
    read = assistant("read_source", citation=HARLOW.format(", 190"))
    assert read["text"] == []
    assert "cannot be located" in read["caution"]


def test_a_long_supplied_opinion_is_read_whole_in_pages(assistant, office):
    paragraphs = [f"Crossing number {number} was entered in the log by the mate. " * 9 for number in range(120)]
    (office / "matters" / "copies").mkdir()
    (office / "matters" / "copies" / "marrowby.md").write_text("\n\n".join([f"# {UNKNOWN}", *paragraphs]))
    pages = assistant.pages("read_source", citation=UNKNOWN, sources="copies")
    words = " ".join(piece["words"] for page in pages for piece in page["text"])
    assert len(pages) > 3
    assert max(len(str(page)) for page in pages) < 16_000
    assert " ".join(words.split()).endswith(" ".join(" ".join(paragraphs).split()))
    assert "past the end" in assistant.refusal("read_source", citation=UNKNOWN, sources="copies", cursor=999)


@pytest.mark.parametrize(
    ("pin", "quotation", "ready", "words", "at", "found"),
    [
        ("", BURDEN, True, "verified", "102", []),
        (", 102", f"“{BURDEN}.”", True, "verified", "102", []),
        (", 102", "[t]he burden of explaining a loss . . . rests on the carrier", True, "verified", "102", []),
        (", 104", BURDEN, False, "verified", "102", ["wrong_pin"]),
        (", 102", BURDEN.replace("carrier", "shipper"), False, "wrong", "102", ["misquote"]),
        ("", "a ferry is an insurer of all that floats upon it", False, "wrong", None, ["quote_not_found"]),
        (
            "",
            "is charged with knowledge of the carrier's ordinary terms",
            False,
            "verified",
            "105",
            ["separate_opinion"],
        ),
        ("", "absolute insurer", False, "unchecked", None, []),
    ],
)
def test_a_quotation_is_ready_only_when_nothing_is_against_it(assistant, pin, quotation, ready, words, at, found):
    (tried,) = assistant("verify_quotations", citation=HARLOW.format(pin), quotations=[quotation])["quotations"]
    assert (tried["ready"], tried["words"], tried.get("found_at"), codes(tried)) == (ready, words, at, found)
    assert ("hint" in tried) != ready


def test_the_sources_words_make_a_retry_pass(assistant):
    quotations = ["shall secure every vehicle against movement before the vessel leaves its berth"]
    (first,) = assistant("verify_quotations", citation="53 U.S.C. § 101", quotations=quotations)["quotations"]
    quotations = [first["findings"][0]["source_words"]]
    (second,) = assistant("verify_quotations", citation="53 U.S.C. § 101", quotations=quotations)["quotations"]
    assert (first["ready"], second["ready"], second["found_at"]) == (False, True, "(a)")


def test_a_proposition_is_traced_to_the_case_that_it_quotes(assistant):
    rule = "one who takes exclusive control of another's goods for hire must answer for their loss"
    trace = assistant("trace_proposition", citation=HARLOW.format(", 101"), proposition=rule)
    assert [(each["citation"].split()[0], each["page"]) for each in trace["opinions"][:2]] == [
        ("Harlow", "101"),
        ("Tennant", "412"),
    ]


def test_a_holding_comes_with_its_provenance_and_stays_pending(assistant):
    case = assistant("corroborate_holding", citation=SORREL)
    assert case["later_decisions"][0]["treatment"] == "overruled"
    assert any("does not make it good law" in notice for notice in case["notices"])
    (holding,) = [each for each in case["holdings"] if "lost profits" in each["statement"]]
    assert (holding["corroborated"], holding["has_negative"], holding["attorney_review"]) == (False, True, "pending")
    (later,) = assistant("corroborate_holding", citation=SORREL, holding_id=holding["holding_id"])["later_decisions"]
    assert later["decision"].startswith("Larkspur")
    assert "overrule" in later["passage"]
    assert "no such holding" in assistant.refusal("corroborate_holding", citation=SORREL, holding_id="h1")


def test_a_quotation_inside_a_citation_does_not_pass_with_it(assistant):
    invented = "a ferry is an insurer of all that it carries"
    answer = assistant("look_up_citation", citation=f'{HARLOW.format(", 102")} ("{invented}")')
    assert answer["quotations_not_compared"] == [invented]


def test_a_miscited_case_is_worth_a_retry(assistant):
    miscited = "Abernathy v. Coldharbor Marine, Inc., 734 F.3d 55 (9th Cir. 2013)"
    (tried,) = assistant("verify_quotations", citation=miscited, quotations=[BURDEN])["quotations"]
    assert "Correct it" in tried["hint"]
    assert "Correct it" in assistant("read_source", citation=miscited)["caution"]

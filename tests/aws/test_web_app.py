"""The web app as the stack serves it: under a stage's name, behind Cognito, with its files in S3."""

import json

import pytest
from playwright.sync_api import expect

from tests.aws.driving import DRAFT
from tests.reports.conftest import browser as browser
from tests.web.clicking import choose_brief, file_named, open_review, press, rule, save
from tests.web.conftest import visit as visit

pytestmark = pytest.mark.xdist_group("stack")


def test_a_person_signs_in_uploads_a_brief_and_rules_on_it(stack, client, visit):
    password = stack.add_person("reviewer")
    members = client.call("GET", client.matter_path)["members"]
    client.call("PATCH", client.matter_path, {"members": [*members, "reviewer"]})

    page = visit(stack.url)
    press(page, "Sign in")
    page.locator("[name=username]").fill("reviewer")
    page.locator("[name=password]").fill(password)
    page.locator("[name=password]").press("Enter")
    page.get_by_label("Look up sources online").uncheck()
    choose_brief(page, file_named("brief.md", DRAFT))
    open_review(page)
    expect(page.locator(".source-text mark")).to_contain_text("rests on the carrier")
    rule(page, "1", "Verified: reviewer")

    (citation,) = client.review(page.url.rpartition("/")[2]).citations.values()
    assert (citation.verdict.reviewer, citation.verdict.decision) == ("reviewer", "verified")
    assert len(json.loads(save(page, "Audit record (JSON)").path().read_text())["history"]) == 1

    # A source too large for Lambda to return comes from S3.
    check = f"{client.matter_path}/checks/{page.url.rpartition('/')[2]}"
    long = {"id": "file:long", "kind": "case", "title": "Fictional", "sha256": "", "text": "Tolls are owed. " * 400_000}
    key = f"{check.removeprefix('api/')}/sources/file:long.json"
    stack.aws("s3").put_object(Bucket=stack.outputs["WorkBucket"], Key=key, Body=json.dumps(long))
    read = "async (path) => (await (await import('./app/service.js')).call('GET', path)).text.length"
    with page.expect_response(lambda response: "/answers/" in response.url):
        assert page.evaluate(read, f"{check}/source?id=file:long") == len(long["text"])
    assert client.call("GET", f"{check}/source?id=file:long")["text"] == long["text"]

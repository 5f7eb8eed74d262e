"""The review page inside a conversation, in a real browser, with a small host that relays its calls to the server."""

import pytest
from playwright.sync_api import expect

from tests.example import starpage

HOST = """([html, first]) => {
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", srcdoc: html });
  frame.style = "width: 740px; border: 1px solid #ccc";
  const tell = (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");
  addEventListener("message", async ({ data: { id, method, params } }) => {
    if (method === "ui/initialize") tell({ id, result: { hostContext: { availableDisplayModes: ["fullscreen"] } } });
    else if (method === "ui/notifications/initialized") tell({ method: "ui/notifications/tool-result", params: first });
    else if (method === "ui/notifications/size-changed") frame.height = params.height;
    else tell({ id, result: await relay(method, params) });
  });
  document.body.append(frame);
}"""


def on_the_wire(result):
    return result.model_dump(mode="json", by_alias=True, exclude_none=True)


@pytest.fixture
def shown(equipped, brief, page):
    """The page's frame, and each request that it has made of the host."""
    brief.write_text(brief.read_text() + '\nIt said \\<img src=x onerror="document.body.remove()"> twice.\n')
    starpage("check", brief, "--offline", "--format", "json")
    (tool,) = [tool for tool in equipped.ask("list_tools").tools if tool.name == "open_review_page"]
    (resource,) = equipped.ask("read_resource", tool.meta["ui"]["resourceUri"]).contents
    requests = []

    def relay(method, params):
        requests.append(params.get("name", method))
        return on_the_wire(equipped.ask("call_tool", params["name"], params["arguments"])) if "name" in params else {}

    page.expose_function("relay", relay)
    result = equipped.ask("call_tool", "open_review_page", {"check": str(brief)})
    assert result.structured_content["shown_in_conversation"]
    page.evaluate(HOST, [resource.text, on_the_wire(result)])
    return page.frame_locator("iframe"), requests


def test_the_page_shows_each_citation_beside_its_source_and_records_nothing(shown, page, brief):
    frame, requests = shown
    expect(frame.locator(".banner")).to_contain_text(f"open {brief.with_suffix('')}-cite-check.html")
    frame.get_by_role("button", name="Review", exact=True).click()
    expect(frame.locator(".source-text")).to_contain_text("Marta Quill drove")
    expect(frame.locator(".brief-text")).to_contain_text("<img src=x")
    expect(frame.locator(".brief-text")).to_be_in_viewport()
    expect(frame.locator("[data-decision]:visible, .export:visible")).to_have_count(0)
    page.keyboard.press("1")
    expect(frame.locator(".notice")).to_contain_text("was not recorded. For reading only")
    assert set(requests) == {"review_page_data"}


def test_the_pages_data_is_kept_from_the_model(equipped, brief):
    starpage("check", brief, "--offline", "--format", "json")
    (tool,) = [tool for tool in equipped.ask("list_tools").tools if tool.name == "review_page_data"]
    result = equipped.ask("call_tool", "review_page_data", {"check": str(brief)})
    assert tool.meta["ui"]["visibility"] == ["app"]
    assert ([each.text for each in result.content], result.structured_content) == (["Sent to the page."], None)

"""What a person does in the app."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def file_named(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def choose_brief(page, file):
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(file)


def open_review(page):
    press(page, "Review")
    expect(page.locator(".position")).to_contain_text("1 of")


def rule(page, key, said):
    page.keyboard.press(key)
    expect(page.locator(".standing")).to_contain_text(said)


def save(page, label):
    press(page, "Download")
    with page.expect_download() as download:
        press(page, label)
    return download.value


def confirm_and_await_check(page, verb):
    before = page.locator(".stage > *").element_handle()
    press(page, verb)
    before.wait_for_element_state("hidden")
    expect(page.locator(".workspace[data-view=report] .toolbar")).to_be_visible()

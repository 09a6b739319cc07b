import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
MARKUP = '</div><img src=x onerror="alert(1)"><script>alert(2)</script> &amp; \x1b[2J'

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site(serve):
    with serve("--max-body", "1") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield server.url, browser.new_page(base_url=server.url)


@pytest.fixture
def page(site):
    """The front page, which must raise no error and ask no other host for anything."""
    url, page = site
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto("/")
    yield page
    assert not errors
    assert all(request.startswith(url) for request in requests)


def test_a_pasted_text_gets_a_view_that_follows_chains(page, fixtures, resolver):
    text = (fixtures / "novica.txt").read_text("utf-8")
    document = resolver.resolve(text)
    page.fill("textarea", text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".mention")).to_have_count(len(document.mentions))
    assert page.text_content("#resolved") == document.resolved_text()

    page.click("nav button:has-text('Janez Novak')")
    expect(page.locator(".mention.lit")).to_have_text([m.text for m in document.chains[1].mentions])

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_stays_text(page):
    text = f"Janez Novak {MARKUP} je župan."
    page.fill("textarea", text)
    page.click("#resolve")
    assert page.text_content(".text") == text
    assert "<img" in page.text_content("#resolved")
    assert page.locator("#result img").count() == 0


def test_a_refusal_is_shown_and_the_page_goes_on(page):
    # Hidden, since laying out so much text is slow.
    page.locator("textarea").evaluate("box => { box.hidden = true; box.value = '€'.repeat(4e5) }")
    page.click("#resolve")
    expect(page.get_by_role("status")).to_contain_text("1,048,576 bytes")
    page.click("#example")
    expect(page.locator("nav")).to_contain_text("Janez Novak")


def test_the_reference_shows_routes_and_objects(page):
    page.click("text=API")
    expect(page.locator("h2").first).to_have_text("POST /resolve")
    expect(page.locator("#SloCorefLink")).to_be_visible()
    assert "undefined" not in page.text_content("main")

"""The page in headless Chromium, opened from disk. An error or a request fails any test."""

import pytest
from playwright.sync_api import sync_playwright

from tttchip.flow.tools import require_tool
from tttchip.sim.page.bundle import write_page

# Math.random becomes Park and Miller's generator, so that every game can be repeated.
SEEDED_RANDOM = "{ let n = 12345; Math.random = () => (n = (n * 48271) % 2147483647) / 2147483647 }"


class Visitor:
    """Someone at the page. Time stands still until they wait for the machine."""

    def __init__(self, page):
        self.page = page

    def cell(self, cell):
        return self.page.locator(".cell").nth(cell - 1)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, name):
        self.page.get_by_role("radio", name=name).check()

    def wait_for_reply(self):
        self.page.clock.run_for(1000)

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(str(key))
            self.wait_for_reply()

    def each(self, selector, expression):
        return self.page.locator(selector).evaluate_all(f"all => all.map(it => {expression})")

    def text(self, element_id):
        return self.page.text_content(f"#{element_id}")

    @property
    def labels(self):
        """The board as a screen reader reads it."""
        return self.each(".cell", "it.ariaLabel")

    @property
    def marks(self):
        return "".join(label.split(",")[0].replace("Empty", ".") for label in self.labels)

    @property
    def score(self):
        return [int(count) for count in self.each(".score dd", "it.textContent")]


@pytest.fixture(scope="session")
def page_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("a folder") / "page.html"
    write_page(path)
    return path


# Playwright runs an event loop while it is open, so it must not outlive the module.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=require_tool("chromium"))


@pytest.fixture
def visit(browser, page_file):
    contexts, complaints = [], []

    def open_page(address="", file=page_file, width=1280, **options):
        options = {
            "viewport": {"width": width, "height": 800},
            "reduced_motion": "reduce",
        } | options
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda sent: sent.is_navigation_request() or complaints.append(sent))
        page.add_init_script(SEEDED_RANDOM)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.goto(file.as_uri() + address)
        return Visitor(page)

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []

"""Retake the README's picture of the page: `python -m scripts.screenshot`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tttchip.flow.tools import require_tool
from tttchip.sim.page.bundle import write_page

PICTURE = Path(__file__).parents[1] / "docs/images/page.png"


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder) / "page.html"
        write_page(file)
        browser = playwright.chromium.launch(executable_path=require_tool("chromium"))
        page = browser.new_page(
            viewport={"width": 1248, "height": 800},
            device_scale_factor=1.5,
            color_scheme="dark",
            reduced_motion="reduce",
        )
        page.goto(f"{file.as_uri()}#board=xo./.../...")
        page.get_by_label("Analysis").check()
        chips = page.get_by_role("button", name="Open chip")
        labels = [chip.get_attribute("aria-label") or "" for chip in chips.all()]
        lit_outputs = [label.count(" is 1") for label in labels]
        chips.nth(lit_outputs.index(max(lit_outputs))).click()
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURE, full_page=True)
    print(f"wrote {PICTURE}")


if __name__ == "__main__":
    main()

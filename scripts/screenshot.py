"""Retake the README's picture of the page: `python -m scripts.screenshot`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from scripts.browsers import launch_chromium
from tttchip.sim.page.bundle import write_page

PICTURE = Path(__file__).parents[1] / "docs/images/page.png"


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder) / "page.html"
        write_page(file)
        page = launch_chromium(playwright).new_page(
            viewport={"width": 1366, "height": 700},
            device_scale_factor=1.5,
            color_scheme="dark",
            reduced_motion="reduce",
        )
        page.goto(f"{file.as_uri()}#board=xo./.../...&analysis=on")
        page.get_by_label("Run on my turn").check()
        chips = page.get_by_role("button", name="Open chip")
        labels = [chip.get_attribute("aria-label") or "" for chip in chips.all()]
        lit_outputs = [label.count(" is 1") for label in labels]
        chips.nth(lit_outputs.index(max(lit_outputs))).click()
        page.get_by_label("A gate").fill("m")
        page.get_by_role("button", name="Find gate").click()
        page.mouse.click(0, 0)
        # At the foot of the page, the panel that explains the gate covers no other.
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        page.screenshot(path=PICTURE, full_page=True)
    print(f"wrote {PICTURE}")


if __name__ == "__main__":
    main()

"""Headless browsers for the page's tests and picture, cut off from every other host."""

from playwright.sync_api import Browser, Playwright

from tttchip.flow.tools import require_tool


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(
        executable_path=require_tool("chromium"),
        args=["--host-resolver-rules=MAP * ^NOTFOUND", "--no-proxy-server"],
    )


def launch_firefox(playwright: Playwright) -> Browser:
    """An ordinary Firefox, driven by WebDriver BiDi, and not Playwright's patched one."""
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=require_tool("firefox"),
        firefox_user_prefs={
            "network.dns.disabled": True,
            "network.trr.mode": 5,  # nor DNS over HTTPS
            "network.proxy.type": 0,
            "ui.prefersReducedMotion": 1,
        },
    )

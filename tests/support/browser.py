"""A real Chromium, one for each test process. Each person in a test gets a context of their own."""

import os
import shutil

import pytest
from playwright.async_api import async_playwright

HOW_TO_GET = (
    "Chromium is not installed: `apt-get install chromium` or `.venv/bin/playwright install chromium` brings it,"
    " or set CHROMIUM to its path"
)
_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# The tests need loopback only, so the browser should not call home.
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


async def launch_chromium(playwright, *preferred):
    usual = [*preferred, *_NAMES, playwright.chromium.executable_path]
    names = [chosen] if (chosen := os.environ.get("CHROMIUM")) else usual
    program = next(filter(None, map(shutil.which, names)), None) or pytest.skip(HOW_TO_GET)
    return await playwright.chromium.launch(executable_path=program, args=_FLAGS)


@pytest.fixture(scope="session")
async def _playwright():
    async with async_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
async def browser(_playwright):
    """The headless shell if there is one: the same engine with no window around it, at a third of the CPU a tab."""
    async with await launch_chromium(_playwright, "chromium-headless-shell") as chromium:
        yield chromium


@pytest.fixture(scope="module")
async def whole_browser(_playwright):
    """For what the shell leaves out, such as notifications and installing."""
    async with await launch_chromium(_playwright) as chromium:
        yield chromium

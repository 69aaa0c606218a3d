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


@pytest.fixture(scope="session")
async def browser():
    async with async_playwright() as playwright:
        names = [chosen] if (chosen := os.environ.get("CHROMIUM")) else [*_NAMES, playwright.chromium.executable_path]
        program = next(filter(None, map(shutil.which, names)), None) or pytest.skip(HOW_TO_GET)
        async with await playwright.chromium.launch(executable_path=program, args=_FLAGS) as chromium:
            yield chromium

"""The fixtures keep the promises that other tests lean on."""

import asyncpg
import pytest


async def run(url, statement):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(statement)
    finally:
        await connection.close()


async def test_postgres_keeps_a_commit_through_a_crash(postgres, postgres_url):
    await run(postgres_url, "create table kept as select 7 as value")
    postgres.stop("immediate")
    with pytest.raises(ConnectionRefusedError):
        await run(postgres_url, "select 1")
    postgres.start()
    assert await run(postgres_url, "select value from kept") == 7
    assert await run(postgres.new_database(), "select to_regclass('kept')") is None


async def test_chromium_runs_scripts(browser):
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.set_content("<button onclick='this.textContent = 6 * 7'>?</button>")
        await page.click("button")
        assert await page.text_content("button") == "42"

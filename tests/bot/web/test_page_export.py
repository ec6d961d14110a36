"""The incident's file from its page, in real Chromium."""

from playwright.async_api import expect

from bot.store.retention import prune
from bot.triage.replay.reading import read_file
from tests.bot.web.harness import running_site
from tests.bot.web.test_page import browsing


async def test_the_page_says_what_the_file_holds_and_gives_it_or_says_why_not():
    async with running_site(logs=True) as site:
        incident = await site.outage()
        async with browsing(site, f"#incident/{incident.id}") as page:
            await expect(page.get_by_text("Names and addresses are real")).to_be_visible()
            for words, is_renamed in (("Download", False), ("With names replaced", True)):
                async with page.expect_download() as download:
                    await page.get_by_role("link", name=words, exact=True).click()
                saved = await download.value
                assert saved.suggested_filename == f"incident-{incident.id}.json"
                assert (read_file(await saved.path()).report.service != "payments") == is_renamed
            await prune(site.bot.store.database, days=0)
            await page.get_by_role("link", name="Download", exact=True).click()
            await expect(page.get_by_text("older than PULSE_RETENTION_DAYS")).to_be_visible()

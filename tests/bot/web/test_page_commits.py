"""A deploy's commits on an incident's page, in real Chromium."""

import time

from playwright.async_api import expect

from tests.bot.harness import iso, write_outage
from tests.bot.web.harness import running_site
from tests.bot.web.test_page import browsing
from tests.fakes.repositories import Repo
from tests.tools.commits.sites import TRACE, bad_release

PAGE = "https://code.example.com/acme/shop"


async def test_the_page_lists_the_commits_with_the_tied_one_first(tmp_path):
    repo = bad_release(Repo(tmp_path / "shop")).commit("<b>Bold</b>", {"a.py": "1"}, tag="v1.2.0").save()
    write_outage(error=TRACE, at=(now := time.time()))
    code = {"type": "git", "repository": str(repo.folder), "link_url": PAGE, "wait": 15}
    async with running_site({"sources": {"code": code}}) as site:
        versions = {"previous_version": "1.0.0", "version": "1.2.0"}
        await site.post("/api/changes", service="payments", summary="Deployed", at=iso(now - 62), **versions)
        await site.outage()
        async with browsing(site, "#incident/1") as page:
            rows = page.locator(".commits li")
            await expect(rows).to_contain_text(["It wrote line 7", "Shorten labels", "<b>Bold</b>", "finance team"])
            link = f"{PAGE}/commit/{repo.id_of('Require a currency')}"
            await expect(rows.first.get_by_role("link")).to_have_attribute("href", link)

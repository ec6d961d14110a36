"""The list of incidents and an incident's times, in real Chromium."""

import re
from datetime import datetime

from playwright.async_api import expect

from bot.text.cards import Card
from tests.bot.harness import ADA
from tests.bot.web.harness import restart_by, running_site
from tests.bot.web.test_page import SMALL, browsing, button

LATE_ON_MARCH_4 = datetime.fromisoformat("2026-03-04T20:00:00Z").timestamp()  # the 5th, in Shanghai


async def test_the_list_keeps_its_filters_and_its_place_and_old_rows_stay_fresh():
    async with running_site(work=False) as site:
        await site.seed("DiskFull", "orders", at=LATE_ON_MARCH_4)
        oldest_open = await site.seed("OldAndFiring", over=False)
        for _ in range(52):
            await site.seed(over=False)
        async with browsing(site, "#incidents", timezone_id="Asia/Shanghai") as page:
            await expect(page).to_have_title("(53) PulseAgent")
            await expect(page.get_by_role("link", name="45 more open")).to_be_visible()
            await button(page, "Show older").click()
            row = page.locator(".incident-row", has_text="OldAndFiring")
            await row.click()
            await expect(page.get_by_role("heading", level=1)).to_contain_text("OldAndFiring")
            await page.go_back()
            await expect(row).to_be_in_viewport()
            await site.press(oldest_open, "head", "take")
            await expect(row.locator(".owner")).to_contain_text("web")

            await page.get_by_role("searchbox").fill("disk")
            await page.get_by_label("Service").select_option("orders")
            await page.get_by_label("From").fill("2026-03-05")
            await expect(page).to_have_url(re.compile(r"#incidents\?q=disk&service=orders&since=2026-03-05$"))
            await page.reload()
            await expect(page.locator(".incident-row")).to_have_text([re.compile("DiskFullorders.*Mar 5.*04:00")])
            await expect(page.get_by_label("Service")).to_have_value("orders")
            await page.get_by_label("From").fill("2026-03-06")
            await expect(page.get_by_text("No incident matches")).to_be_visible()


async def test_times_are_the_readers_and_a_proposal_is_never_out_of_sight():
    written = (
        "At 2026-03-04 20:00:00 UTC, from 07:00:00 to 07:05:00 UTC. `08:00:00 UTC`"
        ' It logged "job "a" died at 09:00:00 UTC" and “10:00:00 UTC” by 11:00:00 UTC, not 12:00:00 UTC+8.'
    )
    async with running_site(restart_by(ADA.id), logs=True) as site:
        incident = await site.outage()
        await site.bot.store.outbox.put(incident.session_id, "note", Card(written))
        async with browsing(site, "#incident/1", viewport=SMALL, timezone_id="Asia/Shanghai") as page:
            note = page.locator(".card", has_text="It logged")
            await expect(note.locator("time")).to_have_text(
                [re.compile(r"^Mar 5.* 04:00:00 GMT\+8$"), "15:00:00 GMT+8", "15:05:00 GMT+8", "19:00:00 GMT+8"]
            )
            await expect(page.locator(".head")).not_to_contain_text("UTC")
            await expect(page.locator(".on-top")).to_contain_text(f"Only {ADA.id} may decide this.")
            await expect(button(page, "Approve")).to_have_count(0)

            await page.locator(".timeline").scroll_into_view_if_needed()
            await button(page, "A proposal waits for approval").click()
            await expect(page.locator(".on-top .card")).to_be_in_viewport()

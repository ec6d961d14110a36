"""The chat's mishaps, in real Chromium."""

import asyncio
from contextlib import AsyncExitStack

from playwright.async_api import expect

from bot.store.sessions import Session
from bot.web.server import serve_http
from tests.bot.harness import running_bot
from tests.bot.web.harness import Site, running_site
from tests.bot.web.test_page import PHONE, ask, browsing, button
from tests.fakes.model import STALL, calls, chunk, says, stalls, streams
from tests.support import free_port

SEARCH = calls(("search_logs", {"service": "payments"}))
LOOKALIKES = "E11000 and error[E0382] and [E7]"
TABLE = """| 服务 | 现象 | 证据 | 建议 | 负责人 |
|---|---|---|---|--:|
| 支付服务 | 连接池已耗尽，新的请求在等待三十秒后全部超时 | `pool_exhausted` [E1] | 先重启再扩大连接池 | 小王 |
"""


def file(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


async def test_during_an_answer():
    words = [part for _ in range(600) for part in (0.05, chunk(content=" more"))]
    script = [SEARCH, streams(chunk(content=f"Dry [E1], not {LOOKALIKES}."), *words, STALL)]
    async with running_site(script=script, logs=True) as site, browsing(site) as page:
        box, answer = page.get_by_role("textbox"), page.locator(".answer").first
        await box.fill("why?")
        await button(page, "Send").dblclick(delay=80)
        await expect(answer).to_contain_text(f"Dry E1, not {LOOKALIKES}.")
        await expect(answer.locator(".cite")).to_have_text(["E1"])
        await button(page, "E1").click(delay=400)  # several drafts arrive while the button is down
        await expect(page.get_by_role("dialog")).to_contain_text("connection pool exhausted")
        await page.keyboard.press("Escape")

        await ask(page, "/pulse pause")
        await expect(page.locator(".banner")).to_contain_text("Paused by web")
        await ask(page, "and the cart?")
        await expect(page.locator(".toast")).to_contain_text("I am still answering")
        await expect(box).to_have_value("and the cart?")

        await page.get_by_role("link", name="New chat").click()
        await expect(box).to_have_value("")
        await page.get_by_role("link", name="why?").click()
        await expect(answer).to_contain_text("Dry E1")
        await page.reload()
        await expect(answer).to_contain_text("Dry E1")
        await expect(box).to_have_value("and the cart?")
        await expect(button(page, "Stop")).to_be_visible()

        await ask(page, "stop")
        await expect(answer).to_contain_text("Stopped.")
        await expect(page.locator(".question")).to_have_text(["why?", "/pulse pause", "stop"])
        await button(page, "E1").click()
        await expect(page.get_by_role("dialog")).to_be_visible()
        await page.go_back()
        await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_the_text_so_far_stays_on_show_through_a_restart():
    url, script = f"http://127.0.0.1:{(port := free_port())}", [stalls("Half"), says("Whole.")]
    async with running_bot(script=script, PULSE_PORT=port) as bot, AsyncExitStack() as first_server:
        await first_server.enter_async_context(serve_http(bot.app, None))
        async with browsing(Site(bot, url, None)) as page:
            await ask(page, "why?")
            await expect(page.locator(".answer")).to_have_text("Half")
            await first_server.aclose()
            await expect(page.get_by_text("Not up to date")).to_be_visible()
            await expect(page.locator(".answer")).to_have_text("Half")
            async with serve_http(bot.app, None):
                await expect(page.locator(".answer")).to_have_text("Half Stopped.")
                await ask(page, "go on")
                await expect(page.locator(".answer")).to_have_text(["Half Stopped.", "Whole."])


async def test_a_failed_upload_holds_the_question_back_and_focus_is_never_lost():
    async with running_site(script=[says("Nothing."), says("The disk.")]) as site:
        for number in range(102):
            await site.bot.store.sessions.open(Session(f"c{number}", "web", f"Chat {number}", updated_at=number))
        async with browsing(site) as page:
            box, picker = page.get_by_role("textbox"), page.locator("input[type=file]")
            await button(page, "What is firing right now?").press("Enter")
            await expect(page.locator(".answer")).to_have_text("Nothing.")
            await expect(button(page, "Stop")).to_be_hidden()
            await expect(box).to_be_focused()

            held = asyncio.Queue()
            await page.route("**/api/upload", held.put, times=1)
            await picker.set_input_files([file("app.log", b"disk full"), file("broken.pdf", b"not one")])
            await ask(page, "and these?")
            await (await held.get()).abort()
            await expect(page.locator(".toast")).to_contain_text("Not sent")
            await expect(box).to_have_value("and these?")
            await button(page, "Try again").press("Enter")
            await page.keyboard.press("Enter")
            await expect(page.locator(".answer").last).to_have_text("The disk.")
            await page.reload()
            await expect(page.locator(".call")).to_contain_text(["broken.pdf is named as a PDF", "app.log"])

            await button(page, "Older chats").press("Enter")
            await expect(page.get_by_role("link", name="Chat 2", exact=True)).to_be_focused()
            await expect(button(page, "Older chats")).to_be_hidden()
            page.on("dialog", lambda dialog: dialog.accept())
            await button(page, "Delete “Chat 1”").press("Enter")
            await expect(button(page, "Delete “Chat 1”")).to_have_count(0)
            await expect(page.get_by_role("link", name="Chat 0")).to_be_focused()


async def test_a_phone_in_chinese():
    async with (
        running_site(script=[SEARCH, says(TABLE), stalls("一半")], logs=True) as site,
        browsing(site, **PHONE, locale="zh-CN") as page,
    ):
        await page.get_by_role("textbox").fill("为什么？")
        await button(page, "发送").tap()
        await expect(page.locator(".answer footer")).to_be_attached()
        lines = """(cell) => {
            const range = document.createRange();
            range.selectNodeContents(document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode());
            return range.getClientRects().length;
        }"""
        assert [await page.locator("td").nth(column).evaluate(lines) for column in (0, 1, 3)] == [1, 2, 1]
        assert await page.locator(".scroll").evaluate("(view) => view.scrollWidth") == 360

        await button(page, "E1").evaluate("(cite) => cite.scrollIntoView({ inline: 'center' })")
        place = await button(page, "E1").bounding_box()
        await page.touchscreen.tap(place["x"] + place["width"] / 2 + 20, place["y"] + place["height"] / 2 - 20)
        await button(page, "关闭").tap()

        await page.get_by_role("textbox").fill("然后呢？")
        await button(page, "发送").tap()
        await expect(page.get_by_text("一半")).to_be_visible()
        await page.locator("input[type=file]").set_input_files(file("空.log", b""))
        await expect(page.locator(".file")).to_have_text("空.log 上传失败：文件是空的。")
        await button(page, "停止").tap()
        await expect(page.get_by_text("已停止。")).to_be_visible()

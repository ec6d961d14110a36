"""The page, in real Chromium."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from bot.web.assets import FOLDER
from tests.bot.harness import alert, resolved, restarts
from tests.bot.web.harness import SLACK, TOKENS, restart_by, running_site
from tests.fakes.model import calls, says, stalls
from tests.support import need

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE = 45_000  # milliseconds, for a busy machine
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"
SMALL = {"width": 820, "height": 520}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=PATIENCE)


@asynccontextmanager
async def browsing(site, place="", **options):
    """Fails if a script throws, the content policy is broken, or anything is fetched from elsewhere."""
    chromium = need("chromium", "chromium-browser", "google-chrome", install="apt install chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page, faults = await browser.new_page(**{"locale": "en-US", "color_scheme": "dark"} | options), []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(site.url) or faults.append(request.url))
        try:
            await page.goto(f"{site.url}/{place}")
            yield page
        finally:
            await browser.close()
            assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def ask(page, text):
    await page.get_by_role("textbox", name="Message").fill(text)
    await page.keyboard.press("Enter")


def test_every_word_that_the_page_asks_for_is_in_both_languages():
    words = dict(re.findall(r"^  (\w+): \[(.*?)\],$", (FOLDER / "words.js").read_text("utf-8"), re.M | re.S))
    asked = {key for file in FOLDER.glob("*.js") for key in re.findall(r'say\("(\w+)"', file.read_text("utf-8"))}
    assert len(asked) > 50
    assert asked <= words.keys()
    for key, texts in words.items():
        english, chinese = re.findall(r'"(.+?)"', texts)
        assert sorted(re.findall(r"{\w+}", english)) == sorted(re.findall(r"{\w+}", chinese)), key


async def test_a_chat_streams_folds_open_stops_and_survives_a_reload():
    answer = f"The **pool** ran dry [E1]. {MARKUP} ![x](https://elsewhere.test/x.png)\n\n|a|\n|-:|\n|1|"
    script = [calls(("search_logs", {"service": "payments"})), says(answer), stalls("Half a thought")]
    async with running_site(script=script, logs=True) as site, browsing(site, viewport=SMALL) as page:
        await expect(page.get_by_role("textbox")).to_be_focused()
        await ask(page, f"why? {MARKUP}")
        await expect(page.locator(".answer strong")).to_have_text("pool")
        await page.locator(".call summary").click()
        await expect(page.locator(".call")).to_contain_text("connection pool exhausted")

        await expect(button(page, "Stop")).to_be_hidden()
        await ask(page, "and then?")
        await expect(page.get_by_text("Half a thought")).to_be_in_viewport()
        await button(page, "Stop").click()
        await expect(page.get_by_text("Stopped.")).to_be_visible()

        await page.reload()
        await expect(page.locator(".question")).to_have_text([f"why? {MARKUP}", "and then?"])
        await expect(page.locator(".answer")).to_contain_text([MARKUP, "Half a thought"])
        await expect(page.locator(".thread :is(img, script)")).to_have_count(0)
        await button(page, "E1").click()
        await expect(page.get_by_role("dialog")).to_contain_text("connection pool exhausted")


async def test_sign_in_drop_a_file_and_delete_the_chat():
    async with running_site(**TOKENS) as site, browsing(site) as page:
        for token in ("a guess", TOKENS["PULSE_API_TOKEN"]):
            await page.get_by_label("API token").fill(token)
            await page.keyboard.press("Enter")
            await expect(
                page.get_by_text("That is not the token." if token == "a guess" else "No model")
            ).to_be_visible()

        files = await page.evaluate_handle(
            """() => {
                const files = new DataTransfer();
                files.items.add(new File(["ERROR disk quota exceeded"], "app.log"));
                files.items.add(new File([], "empty.log"));
                files.items.add(new File([new Uint8Array(51 * 2 ** 20)], "huge.log"));
                return files;
            }"""
        )
        await page.dispatch_event("main", "dragover", {"dataTransfer": files})
        await expect(page.get_by_text("Drop to attach")).to_be_visible()
        await page.dispatch_event("main", "drop", {"dataTransfer": files})
        await expect(page.get_by_text("huge.log is larger than 50 MB.")).to_be_visible()
        await expect(page.get_by_text("empty.log was not uploaded. The file is empty.")).to_be_visible()
        await page.reload()
        await expect(page.locator(".file")).to_have_text(["app.log"])
        await button(page, "Send").click()
        await expect(page.locator(".answer")).to_contain_text("disk quota exceeded")
        await expect(page.locator(".file")).to_have_count(0)

        page.on("dialog", lambda dialog: dialog.accept())
        await page.get_by_role("link", name="app.log").hover()
        await button(page, "Delete “app.log”").click()
        await expect(page.get_by_role("link", name="app.log")).to_have_count(0)
        await button(page, "Sign out").click()
        await expect(page.get_by_label("API token")).to_be_visible()


async def test_an_incident_appears_is_fixed_and_is_judged_with_no_slack():
    firing = alert(service="storefront", note=MARKUP)
    async with running_site(restart_by("web"), logs=True) as site, browsing(site, "#incidents") as page:
        await expect(page.get_by_text("All quiet")).to_be_visible()
        await site.bot.post(firing)
        await page.locator(".incident-row").click()
        await expect(page.locator(".path .name")).to_have_text(["HighErrorRate", "storefront", "payments"])
        await expect(page).to_have_title("(1) PulseAgent")
        await expect(page.locator(".claims button.cite").first).to_be_visible()
        await page.locator(".alert summary").click()
        await expect(page.get_by_text(f"note={MARKUP}")).to_have_count(2)  # in the head, and in the alert

        await button(page, "I'm on it").click()
        await expect(page.locator(".head")).to_contain_text("web is on it.")
        await button(page, "Details").click()
        await expect(page.get_by_role("dialog")).to_contain_text("Looked at")
        await page.keyboard.press("Escape")

        await page.locator(".on-top").get_by_role("button", name="Approve").click()
        await expect(page.get_by_text("Approved by web, and done")).to_be_visible()
        assert restarts() == ["payments"]

        await button(page, "Wrong, it was…").click()
        await page.keyboard.type("the cache")
        await site.bot.post(resolved(firing), wait=False)  # what is being typed outlasts an update
        await expect(page.locator(".heading .pill")).to_have_text("Resolved")
        await page.keyboard.press("Enter")
        await expect(page.locator(".finding .warning")).to_contain_text("It was: the cache")
        await expect(page.locator(".path")).to_be_hidden()
        await expect(page.get_by_role("heading", level=1)).not_to_contain_text("payments")

        await button(page, "Postmortem").click()
        await expect(page.get_by_role("heading", name="Postmortem draft")).to_be_in_viewport()

        await page.get_by_role("link", name="Status").click()
        await expect(page.locator(".audit")).to_contain_text("approved restart_service")
        await expect(page.locator(".audit a").first).to_have_attribute("href", "#incident/1")
        await button(page, "Pause").click()
        await page.locator(".banner").get_by_role("button", name="Resume").click()
        await expect(button(page, "Pause")).to_be_visible()

        await page.get_by_role("link", name="Incidents").click()
        await expect(page.locator(".incident-row .summary")).to_have_text(re.compile("^A person said.*the cache$"))
        await button(page, "New investigation").click()
        await page.keyboard.type("cart")
        await button(page, "Investigate").click()
        await expect(page.locator(".head")).to_contain_text("Investigating: cart")
        await button(page, "Close").click()
        await expect(page.locator(".head .pill")).to_have_text("Closed")
        await page.goto(f"{site.url}/#incident/99")
        await expect(page.get_by_text("There is nothing here")).to_be_visible()


async def test_a_link_from_slack_on_a_phone_in_chinese():
    async with running_site(logs=True, **SLACK) as site:
        await site.bot.post(alert(service="storefront"), alert("A" * 200, service="storefront"))
        async with browsing(site, "#incident/1", **PHONE, locale="zh-CN", color_scheme="light") as page:
            await expect(page.get_by_role("heading", name="可能原因")).to_be_visible()
            await expect(page.locator("body")).to_have_css("background-color", "rgb(247, 248, 250)")
            assert await page.locator(".scroll").evaluate("(view) => view.scrollWidth") == 360

            await page.locator(".alert summary", has_text="AAA").tap()
            await page.get_by_role("button", name="拆分").tap()
            await expect(page.locator(".toast")).to_contain_text("已拆分为事件 2")
            await expect(page.locator(".alert")).to_have_count(1)

            await page.context.set_offline(True)
            await expect(page.get_by_text("内容未更新")).to_be_visible()
            await page.get_by_role("textbox").fill("还好吗")
            await button(page, "发送").tap()
            await expect(page.locator(".toast").last).to_have_text("无法连接 PulseAgent。")
            await expect(page.get_by_role("textbox")).to_have_value("还好吗")
            await page.context.set_offline(False)
            await expect(page.get_by_text("内容未更新")).to_be_hidden()

            await button(page, "菜单").tap()
            await button(page, "English").tap()
            await expect(page.get_by_role("heading", name="Likely cause")).to_be_visible()

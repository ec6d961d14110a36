"""Who may use a route: tokens, the page's cookie, and the checks that keep other sites' pages out."""

import base64
import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from aiohttp import web
from pydantic import BaseModel

from bot.settings import Settings
from bot.text.errors import SettingsError
from bot.web.cookies import Cookies, is_same
from bot.web.state import APP
from bot.web.wire import Refusal, read_json, reply
from engine.language import Bilingual, Phrase

COOKIE = "pulseagent"
SIGNED_IN_SECONDS = 30 * 86_400

TOKENS_NEEDED = Phrase(
    "{names}: must be set, because other machines can reach PULSE_HOST={host}. `openssl rand -hex 32` makes a token.",
    "必须设置 {names}，因为其他机器可以访问 PULSE_HOST={host}。可用 `openssl rand -hex 32` 生成令牌。",
)
NO_TOKEN = Phrase("This needs PULSE_API_TOKEN as a bearer token.", "需要以 PULSE_API_TOKEN 作为 Bearer 令牌。")
WRONG_TOKEN = Phrase("That is not PULSE_API_TOKEN.", "这不是 PULSE_API_TOKEN。")
OTHER_SITE = Phrase(
    "The Origin is another site. If it is this page behind a proxy, set PULSE_PUBLIC_URL.",
    "请求的 Origin 是其他站点。如果本页面位于代理之后，请设置 PULSE_PUBLIC_URL。",
)
OTHER_NAME = Phrase(
    "The Host is neither loopback nor that of PULSE_PUBLIC_URL. To allow any, set {token}.",
    "请求的 Host 既不是回环地址，也不是 PULSE_PUBLIC_URL 的主机名。要允许任意 Host，请设置 {token}。",
)


def require_tokens(settings: Settings) -> None:
    tokens = {"PULSE_API_TOKEN": settings.pulse_api_token, "PULSE_WEBHOOK_TOKEN": settings.pulse_webhook_token}
    if not settings.is_loopback and (missing := [name for name, token in tokens.items() if not token]):
        names = Bilingual(" and ".join(missing), " 和 ".join(missing))
        raise SettingsError(TOKENS_NEEDED.both(names=names, host=settings.pulse_host))


async def any_probe(request: web.Request, settings: Settings) -> None:
    """Nothing."""


async def any_visitor(request: web.Request, settings: Settings) -> None:
    """No token."""
    _refuse_other_sites(request, settings)
    if not settings.pulse_api_token:
        _refuse_other_names(request, settings, "PULSE_API_TOKEN")


async def api_user(request: web.Request, settings: Settings) -> None:
    """`PULSE_API_TOKEN`."""
    await any_visitor(request, settings)
    token = settings.pulse_api_token
    if token and not is_same(_token_given(request), token) and not await _is_signed_in(request, token):
        raise Refusal(401, NO_TOKEN)


async def webhook_sender(request: web.Request, settings: Settings) -> None:
    """`PULSE_WEBHOOK_TOKEN`."""
    _refuse_other_sites(request, settings)
    if not settings.pulse_webhook_token:
        _refuse_other_names(request, settings, "PULSE_WEBHOOK_TOKEN")
    elif not is_same(_token_given(request), settings.pulse_webhook_token):
        raise Refusal(401, "This needs PULSE_WEBHOOK_TOKEN, as a bearer token or a Basic password.")


class _SignIn(BaseModel):
    token: str


async def sign_in(request: web.Request) -> web.Response:
    """Trade the API token for the page's cookie."""
    token, given = request.app[APP].settings.pulse_api_token, await read_json(request, _SignIn)
    if not token or not is_same(given.token.strip(), token):
        raise Refusal(401, WRONG_TOKEN)
    response, cookie = reply({}), Cookies(request.app[APP].store, token).issue(SIGNED_IN_SECONDS)
    secure = request.headers.get("Origin", "").startswith("https:")  # a proxy may have ended the TLS
    response.set_cookie(COOKIE, cookie, max_age=SIGNED_IN_SECONDS, httponly=True, samesite="Strict", secure=secure)
    return response


async def sign_out(request: web.Request) -> web.Response:
    """End the page's cookie."""
    app = request.app[APP]
    if token := app.settings.pulse_api_token:
        await Cookies(app.store, token).end(request.cookies.get(COOKIE, ""))
    response = reply({})
    response.del_cookie(COOKIE)
    return response


async def _is_signed_in(request: web.Request, token: str) -> bool:
    return await Cookies(request.app[APP].store, token).is_good(request.cookies.get(COOKIE, ""))


def _token_given(request: web.Request) -> str:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(credentials).decode().partition(":")[2]
    return credentials.strip() if scheme.lower() == "bearer" else ""


def _refuse_other_sites(request: web.Request, settings: Settings) -> None:
    """A browser says which page a request is from. It hides our replies from other sites, but still sends theirs."""
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    if site == "same-origin" or (origin is None and (site is None or request.method in ("GET", "HEAD"))):
        return
    ours = request.host, request.headers.get("X-Forwarded-Host"), urlsplit(settings.pulse_public_url or "").netloc
    if site or (origin or "").partition("://")[2].lower() not in [host.lower() for host in ours if host]:
        raise Refusal(403, OTHER_SITE)


def _refuse_other_names(request: web.Request, settings: Settings, token_name: str) -> None:
    """Any site can point its own name at 127.0.0.1, and is then the same origin. Only the Host gives it away."""
    with suppress(ValueError):
        name = urlsplit(f"//{request.host}").hostname or ""
        if name in ("localhost", urlsplit(settings.pulse_public_url or "").hostname):
            return
        if ipaddress.ip_address(name).is_loopback:
            return
    raise Refusal(403, OTHER_NAME, token=token_name)

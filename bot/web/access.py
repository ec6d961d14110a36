"""Who may use a route: tokens, the page's cookie, and the checks that keep other sites' pages out."""

import base64
import hmac
import ipaddress
import time
from contextlib import suppress
from urllib.parse import urlsplit

from aiohttp import web
from pydantic import BaseModel

from bot.settings import Settings
from bot.text.errors import SettingsError
from bot.web.state import APP
from bot.web.wire import Refusal, read_json, reply

COOKIE = "pulseagent"
SIGNED_IN_SECONDS = 30 * 86_400


def require_tokens(settings: Settings) -> None:
    tokens = {"PULSE_API_TOKEN": settings.pulse_api_token, "PULSE_WEBHOOK_TOKEN": settings.pulse_webhook_token}
    if not settings.is_loopback and (missing := [name for name, token in tokens.items() if not token]):
        raise SettingsError(
            f"{' and '.join(missing)}: must be set, because other machines can reach PULSE_HOST={settings.pulse_host}. "
            "`openssl rand -hex 32` makes a token."
        )


def any_probe(request: web.Request, settings: Settings) -> None:
    """Nothing."""


def any_visitor(request: web.Request, settings: Settings) -> None:
    """No token."""
    _refuse_other_sites(request, settings)
    if not settings.pulse_api_token:
        _refuse_other_names(request, settings, "PULSE_API_TOKEN")


def api_user(request: web.Request, settings: Settings) -> None:
    """`PULSE_API_TOKEN`."""
    any_visitor(request, settings)
    token = settings.pulse_api_token
    if token and not _same(_token_given(request), token) and not _is_signed_in(request, token):
        raise Refusal(401, "This needs PULSE_API_TOKEN as a bearer token.")


def webhook_sender(request: web.Request, settings: Settings) -> None:
    """`PULSE_WEBHOOK_TOKEN`."""
    _refuse_other_sites(request, settings)
    if not settings.pulse_webhook_token:
        _refuse_other_names(request, settings, "PULSE_WEBHOOK_TOKEN")
    elif not _same(_token_given(request), settings.pulse_webhook_token):
        raise Refusal(401, "This needs PULSE_WEBHOOK_TOKEN, as a bearer token or a Basic password.")


class _SignIn(BaseModel):
    token: str


async def sign_in(request: web.Request) -> web.Response:
    """Trade the API token for the page's cookie."""
    token, given = request.app[APP].settings.pulse_api_token, await read_json(request, _SignIn)
    if not token or not _same(given.token.strip(), token):
        raise Refusal(401, "That is not PULSE_API_TOKEN.")
    response, until = reply({}), str(int(time.time()) + SIGNED_IN_SECONDS)
    secure = request.headers.get("Origin", "").startswith("https:")  # a proxy may have ended the TLS
    response.set_cookie(
        COOKIE, _signed(until, token), max_age=SIGNED_IN_SECONDS, httponly=True, samesite="Strict", secure=secure
    )
    return response


async def sign_out(request: web.Request) -> web.Response:
    """Drop the page's cookie."""
    response = reply({})
    response.del_cookie(COOKIE)
    return response


def _is_signed_in(request: web.Request, token: str) -> bool:
    """The cookie is signed with the token, so every replica takes it, and a new token signs everyone out."""
    cookie = request.cookies.get(COOKIE, "")
    until = cookie.partition(".")[0]
    return _same(cookie, _signed(until, token)) and int(until) > time.time()


def _signed(until: str, token: str) -> str:
    return f"{until}.{hmac.new(_bytes(token), _bytes(f'signed in until {until}'), 'sha256').hexdigest()}"


def _token_given(request: web.Request) -> str:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(credentials).decode().partition(":")[2]
    return credentials.strip() if scheme.lower() == "bearer" else ""


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(_bytes(given), _bytes(secret))


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _refuse_other_sites(request: web.Request, settings: Settings) -> None:
    """A browser says which page a request is from. It hides our replies from other sites, but still sends theirs."""
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    if site == "same-origin" or (origin is None and (site is None or request.method in ("GET", "HEAD"))):
        return
    ours = request.host, request.headers.get("X-Forwarded-Host"), urlsplit(settings.pulse_public_url or "").netloc
    if site or (origin or "").partition("://")[2].lower() not in [host.lower() for host in ours if host]:
        raise Refusal(403, "The Origin is another site. If it is this page behind a proxy, set PULSE_PUBLIC_URL.")


def _refuse_other_names(request: web.Request, settings: Settings, token_name: str) -> None:
    """Any site can point its own name at 127.0.0.1, and is then the same origin. Only the Host gives it away."""
    with suppress(ValueError):
        name = urlsplit(f"//{request.host}").hostname or ""
        if name in ("localhost", urlsplit(settings.pulse_public_url or "").hostname):
            return
        if ipaddress.ip_address(name).is_loopback:
            return
    raise Refusal(403, f"The Host is neither loopback nor that of PULSE_PUBLIC_URL. To allow any, set {token_name}.")

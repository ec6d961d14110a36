"""Where the bot listens for alerts, and the lines that make Alertmanager send them there."""

import re
import secrets
from dataclasses import dataclass

from bot.settings import Settings
from bot.terminal.init.dialogue import Dialogue
from bot.terminal.init.draft import Draft
from bot.terminal.output import say
from engine.language import Phrase

TOKEN_FILE = "/etc/alertmanager/pulse_webhook_token"

ADDRESS = Phrase(
    "The host and port at which Alertmanager will reach the bot. From a container or another machine, not 127.0.0.1",
    "Alertmanager 访问机器人所用的主机和端口。如果它在容器里或另一台机器上，就不能用 127.0.0.1",
)
NOT_AN_ADDRESS = Phrase("Write it as HOST:PORT, such as 10.0.0.5:8080.", "请写成 主机:端口，如 10.0.0.5:8080。")
ADD_RECEIVER = Phrase(
    "Add this to Alertmanager's config, and reload it. The last route keeps your present receiver paged.",
    "把下面的内容加入 Alertmanager 的配置并重新加载。最后一条路由让原有的接收者照常收到告警。",
)
YOUR_ROUTES = Phrase("your other routes go here", "你的其他路由放在这里")
COPY_TOKEN = Phrase(
    "The bot will listen on every interface, so .env has two new tokens. PULSE_API_TOKEN signs in to the page.\n"
    "Copy the value of PULSE_WEBHOOK_TOKEN into {file}, where Alertmanager runs.",
    "机器人将监听所有网卡，因此 .env 中生成了两个令牌。PULSE_API_TOKEN 用于登录网页。\n"
    "请把 PULSE_WEBHOOK_TOKEN 的值写入 Alertmanager 所在处的 {file}。",
)

_ADDRESS = re.compile(r"(?:http://)?(?P<host>[\w.-]+|\[[0-9a-f:]+\])(?::(?P<port>\d{1,5}))?/?", re.ASCII)
_USUAL = Settings()
_RECEIVER = """\
route:
  routes:
    - {{receiver: pulseagent, group_wait: 5s, continue: true}}
    # {others}
    - {{}}
receivers:
  - name: pulseagent
    webhook_configs:
      - url: "http://{host}:{port}/api/alerts"
        send_resolved: true
        max_alerts: 1000
"""
_WITH_TOKEN = f"""\
        http_config:
          authorization:
            credentials_file: {TOKEN_FILE}
"""


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @property
    def is_loopback(self) -> bool:
        return Settings(pulse_host=self.host).is_loopback

    def variables(self) -> Draft:
        port = Draft.of(PULSE_PORT=str(self.port) if self.port != _USUAL.pulse_port else "")
        if self.is_loopback:
            return port | Draft.of(PULSE_HOST=self.host.strip("[]") if self.host != _USUAL.pulse_host else "")
        return port | Draft.of(
            PULSE_HOST="::" if ":" in self.host else "0.0.0.0",
            PULSE_API_TOKEN=secrets.token_hex(32),
            PULSE_WEBHOOK_TOKEN=secrets.token_hex(32),
        )


def ask_address(dialogue: Dialogue) -> Address:
    usual = f"{_USUAL.pulse_host}:{_USUAL.pulse_port}"
    while True:
        found = _ADDRESS.fullmatch((dialogue.ask(ADDRESS, usual) or usual).lower())
        if found and not found["host"].isdigit() and 0 < (port := int(found["port"] or _USUAL.pulse_port)) < 2**16:
            return Address(found["host"], port)
        dialogue.tell(NOT_AN_ADDRESS)


def tell_receiver(dialogue: Dialogue, address: Address) -> None:
    dialogue.tell(ADD_RECEIVER)
    lines = _RECEIVER.format(others=YOUR_ROUTES(dialogue.language), host=address.host, port=address.port)
    say("\n" + lines + ("" if address.is_loopback else _WITH_TOKEN))
    if not address.is_loopback:
        dialogue.tell(COPY_TOKEN, file=TOKEN_FILE)
        say("")

"""What `init` asks about the sources, the model and Slack. Enter skips each, so none has an address by default."""

import os
import re
from urllib.parse import quote, unquote

from bot.slack.check import check_slack
from bot.slack.manifest import new_app_link
from bot.terminal.checks import MODEL, check_model
from bot.terminal.init.dialogue import Dialogue
from bot.terminal.init.draft import Draft
from bot.terminal.init.trial import Topic, check_sources
from engine.language import Phrase

PROMETHEUS = Phrase("Prometheus's URL, such as http://localhost:9090", "Prometheus 的 URL，如 http://localhost:9090")
ALERTMANAGER = Phrase(
    "Alertmanager's URL, such as http://localhost:9093", "Alertmanager 的 URL，如 http://localhost:9093"
)
LOGS = Phrase(
    "Logs: files such as /var/log/app/*.log, the URL of Loki or OpenSearch, or the word journald",
    "日志：文件（如 /var/log/app/*.log）、Loki 或 OpenSearch 的 URL，或输入 journald",
)
DATABASE = Phrase(
    "A database to read, without its password: postgresql://user@host/name or mysql://user@host/name",
    "要读取的数据库（不含密码）：postgresql://用户@主机/库名 或 mysql://用户@主机/库名",
)
PASSWORD = Phrase("Its password", "它的密码")
PROVIDER = Phrase(
    "A model's provider, such as https://api.openai.com/v1 or http://localhost:11434/v1",
    "模型服务商的 URL，如 https://api.openai.com/v1 或 http://localhost:11434/v1",
)
KEY = Phrase("Its API key, if it needs one", "它的 API 密钥，不需要则留空")
MODEL_NAME = Phrase(
    "The model's name. With none, OpenAI has a default and others list theirs",
    "模型名称。留空时，OpenAI 使用默认模型，其他服务商会列出可用的模型",
)
USE_SLACK = Phrase("Connect Slack now?", "现在连接 Slack 吗？")
MAKE_APP = Phrase(
    "1. Open this link, which has the app's manifest filled in, and create the app:\n\n{link}\n\n"
    "2. Under Basic Information, generate an app-level token with the scope connections:write.\n"
    "3. Under Install App, install it, and copy the Bot User OAuth Token.\n"
    "4. In the channel for alerts, type /invite @PulseAgent",
    "1. 打开下面的链接创建应用，其中已填好应用清单：\n\n{link}\n\n"
    "2. 在 Basic Information 下，生成带 connections:write 权限的应用级令牌。\n"
    "3. 在 Install App 下安装应用，并复制 Bot User OAuth Token。\n"
    "4. 在接收告警的频道里输入 /invite @PulseAgent",
)
SLACK_API = Phrase("Slack's API, as SLACK_API_URL has it", "Slack 的 API 地址（来自 SLACK_API_URL）")
APP_TOKEN = Phrase("The app-level token, xapp-…", "应用级令牌 xapp-…")
BOT_TOKEN = Phrase("The bot token, xoxb-…", "机器人令牌 xoxb-…")
CHANNEL = Phrase("The channel for alerts, such as #alerts", "接收告警的频道，如 #alerts")

JOURNAL = {"sources": {"journal": {"type": "journald"}}}

# The last @ ends the account, since people paste passwords that are not escaped.
_ACCOUNT = re.compile(r"(?P<user>\S*?://[^:/]*)(?::(?P<password>.*))?(?P<place>@[^@]*)")
_OPENSEARCH = re.compile(r"(:9200\b|opensearch|elastic|\bes\.)[^@]*$", re.IGNORECASE)


def _ask_url(dialogue: Dialogue, question: Phrase, earlier: str) -> str:
    """One that names a user is asked for its password apart, so that it is not seen and needs no escaping."""
    before = _ACCOUNT.fullmatch(earlier)
    # With no scheme, it is not clear where a password in it begins.
    default = before["user"] + before["place"] if before else "" if re.search(":.*@", earlier) else earlier
    url = dialogue.ask(question, default)
    if not (account := _ACCOUNT.fullmatch(url)) or account["password"] is not None:
        return url
    password = dialogue.ask_secret(PASSWORD, unquote(before["password"] or "") if before else "")
    return f"{account['user']}:{quote(password, safe='')}{account['place']}" if password else url


def _ask_prometheus(dialogue: Dialogue, last: Draft) -> Draft:
    return Draft.of(PROMETHEUS_URL=_ask_url(dialogue, PROMETHEUS, last.get("PROMETHEUS_URL")))


def _ask_alertmanager(dialogue: Dialogue, last: Draft) -> Draft:
    return Draft.of(ALERTMANAGER_URL=_ask_url(dialogue, ALERTMANAGER, last.get("ALERTMANAGER_URL")))


def _ask_logs(dialogue: Dialogue, last: Draft) -> Draft:
    earlier = last.get("LOKI_URL") or last.get("OPENSEARCH_URL") or last.get("LOG_FILES")
    typed = _ask_url(dialogue, LOGS, "journald" if last.blocks else earlier)
    if typed.lower() == "journald":
        return Draft(blocks=JOURNAL)
    if "://" not in typed:
        return Draft.of(LOG_FILES=typed)
    return Draft.of(OPENSEARCH_URL=typed) if _OPENSEARCH.search(typed) else Draft.of(LOKI_URL=typed)


def _ask_database(dialogue: Dialogue, last: Draft) -> Draft:
    url = _ask_url(dialogue, DATABASE, last.get("POSTGRES_URL") or last.get("MYSQL_URL"))
    is_mysql = re.match(r"(jdbc:)?(mysql|mariadb)", url, re.IGNORECASE)
    return Draft.of(MYSQL_URL=url) if is_mysql else Draft.of(POSTGRES_URL=url)


def _ask_model(dialogue: Dialogue, last: Draft) -> Draft:
    if not (url := _ask_url(dialogue, PROVIDER, last.get("OPENAI_BASE_URL"))):
        return Draft()
    key = dialogue.ask_secret(KEY, last.get("OPENAI_API_KEY"))
    name = dialogue.ask(MODEL_NAME, last.get("OPENAI_MODEL"))
    return Draft.of(OPENAI_BASE_URL=url, OPENAI_API_KEY=key, OPENAI_MODEL=name)


def _ask_slack(dialogue: Dialogue, last: Draft) -> Draft:
    if not last:
        if not dialogue.confirm(USE_SLACK, default=False):
            return Draft()
        dialogue.tell(MAKE_APP, link=new_app_link())
    # Tokens for GovSlack must not be tried at slack.com, nor any at an address that was not shown.
    elsewhere = last.get("SLACK_API_URL") or os.environ.get("SLACK_API_URL", "")
    api = _ask_url(dialogue, SLACK_API, elsewhere) if elsewhere else ""
    app_token = dialogue.ask_secret(APP_TOKEN, last.get("SLACK_APP_TOKEN"))
    bot_token = dialogue.ask_secret(BOT_TOKEN, last.get("SLACK_BOT_TOKEN"))
    if not (tokens := Draft.of(SLACK_APP_TOKEN=app_token, SLACK_BOT_TOKEN=bot_token)):
        return Draft()
    channel = dialogue.ask(CHANNEL, last.get("SLACK_ALERT_CHANNEL"))
    return tokens | Draft.of(SLACK_ALERT_CHANNEL=channel, SLACK_API_URL=api)


TOPICS = (
    Topic("Prometheus", _ask_prometheus, check_sources),
    Topic("Alertmanager", _ask_alertmanager, check_sources),
    Topic(Phrase("logs", "日志").both(), _ask_logs, check_sources),
    Topic(Phrase("database", "数据库").both(), _ask_database, check_sources),
    Topic(MODEL.both(), _ask_model, lambda settings: check_model(MODEL.both(), settings.model, with_tool=True)),
    Topic("Slack", _ask_slack, check_slack),
)

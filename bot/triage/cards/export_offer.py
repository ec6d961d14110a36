"""What the thread is offered once a report has been called wrong."""

from bot.text.cards import Card
from bot.text.markdown import code, link
from engine.language import Language, Phrase

OFFER = Phrase(
    "**Keep this as a test case.** Its file replays anywhere with no source, and has your vote and correction inside."
    " It holds the alerts, metric series, error lines, database statements and Kubernetes objects that I saw, less the"
    " secrets that I could recognise. Names are real unless you have them replaced.",
    "**可将此事件留作测试用例。** 导出的文件无需任何数据源即可回放，并带有你的评价和更正。"
    "其中包含我看到的告警、指标序列、错误日志、数据库语句和 Kubernetes 对象，能识别出的密钥已移除。"
    "除非选择替换，名称均为真实名称。",
)
ON_THE_PAGE = Phrase(
    "Download it from {page}, or run {command} on the server.", "可从{page}下载，或在服务器上运行 {command}。"
)
ON_THE_SERVER = Phrase("Run {command} on the server.", "请在服务器上运行 {command}。")
PAGE = Phrase("the incident's page", "事件页面")


def export_offer(incident_id: int, turn: int, page: str | None, language: Language) -> Card:
    command = code(f"pulseagent export {incident_id} --round {turn} -o incident-{incident_id}.json")
    how = (ON_THE_PAGE if page else ON_THE_SERVER)(language, page=link(PAGE(language), page), command=command)
    return Card(f"{OFFER(language)}\n\n{how}")

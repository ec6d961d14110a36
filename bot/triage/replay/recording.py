"""What an exported file holds. This is a stored format: a new field needs a default, and all else a new version."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from bot.incidents.incident import Vote
from bot.incidents.report import Report
from bot.triage.analysis.case import Case
from engine.language import Language, Phrase
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Symptom

FORMAT = "pulseagent-incident"
VERSION = 1

HOLDS = Phrase(
    "This file holds what PulseAgent saw of one incident: its alerts, metric series, warning and error lines with their"
    " stack traces, the first words of requests' log lines, database sessions and their statements, Kubernetes objects,"
    " the times, operations and errors of sampled traces,"
    " deploys with their commits' subjects, authors and names of files, functions and settings, the report, and"
    " people's votes and correction. It holds no conversation, no runbook and no diff, and of"
    " Kubernetes environments and ConfigMaps only names, hosts and ports. Passwords, keys and tokens were removed"
    " wherever they could be recognised.",
    "此文件包含 PulseAgent 在一次事件中看到的内容：告警、指标序列、警告和错误日志及其堆栈、请求日志的开头几个词、"
    "抽样链路的耗时、操作名和错误、"
    "数据库会话及其语句、Kubernetes 对象、变更及其提交的标题、作者和文件、函数、配置项的名称、报告，"
    "以及人们的评价和更正。其中没有对话、运行手册和代码差异；"
    "Kubernetes 的环境变量和 ConfigMap 只保留名称、主机和端口。能识别出的密码、密钥和令牌均已移除。",
)
REAL_NAMES = Phrase(
    " Names and addresses are real, and log lines may quote your users' data. Read it before you share it.",
    "名称和地址都是真实的，日志中也可能含有用户数据。分享前请先阅读。",
)
REPLACED_NAMES = Phrase(
    " Names of components, hosts, objects, repositories and authors, label values, and IP and email addresses were"
    " replaced, and links removed. Common words such as api and redis, numbers, times, and whatever else log lines,"
    " statements, commits, annotations and the correction say were not. Read it before you share it.",
    "组件、主机、对象、仓库和作者的名称、标签值、IP 和邮箱地址已被替换，链接已移除。api、redis 等常见词、"
    "数字、时间，以及日志、语句、提交、注释和更正中的其他内容未被替换。分享前请先阅读。",
)
WORDS_KEPT = Phrase(
    " These words stay too, as the diagnosis reads them: {words}.", "以下词语因诊断需要也予以保留：{words}。"
)


@dataclass(frozen=True)
class Alert:
    labels: dict[str, str]
    annotations: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Recording:
    """One round of one incident."""

    names_replaced: bool = False
    words_kept: list[str] = field(default_factory=list)  # of names, because the diagnosis reads them
    language: Language
    title: str
    at: datetime  # when the alert fired, or a person asked
    source_url: str = ""
    alerts: list[Alert]  # the one that was diagnosed first
    warnings: list[str] = field(default_factory=list)  # fixes that had already failed
    votes: list[Vote] = field(default_factory=list)  # on all the incident's reports, oldest first
    report: Report
    plugin_inspectors: list[str] = field(default_factory=list)  # those that had series to look at
    first_evidence: int = 1  # a later round's ids go on from the last one's
    observations: Observations

    @classmethod
    def of(cls, case: Case, seen: Observations, report: Report, language: Language, plugins: list[str]) -> Self:
        return cls(
            language=language,
            title=case.title,
            at=case.at,
            source_url=case.symptom.generator_url,
            alerts=[Alert(each.labels, each.annotations) for each in case.alerts],
            warnings=case.warnings,
            report=report,
            plugin_inspectors=plugins,
            first_evidence=int(report.evidence[0].id.removeprefix("E")),
            observations=seen,
        )

    @property
    def case(self) -> Case:
        symptom = Symptom(self.at, self.observations.labels, self.source_url)
        return Case(self.title, symptom, self.alerts, warnings=self.warnings)

    @property
    def holds(self) -> str:
        """The statement at the top of its file."""
        kept = WORDS_KEPT(self.language, words=", ".join(self.words_kept)) if self.words_kept else ""
        return statement(self.language, names_replaced=self.names_replaced) + kept


def statement(language: Language, *, names_replaced: bool = False) -> str:
    return HOLDS(language) + (REPLACED_NAMES if names_replaced else REAL_NAMES)(language)

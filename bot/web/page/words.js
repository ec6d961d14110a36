// The page's own words, in English and Chinese.

const WORDS = {
  // Everywhere
  skip: ["Skip to the content", "跳到正文"],
  menu: ["Menu", "菜单"],
  close: ["Close", "关闭"],
  cancel: ["Cancel", "取消"],
  otherLanguage: ["中文", "English"],
  unreachable: ["PulseAgent cannot be reached.", "无法连接 PulseAgent。"],
  stale: ["Not up to date. {why}", "内容未更新：{why}"],
  paused: ["Paused by {who}: no actions and no automatic triage.", "已被 {who} 暂停：不会执行操作或自动排查。"],
  notFound: ["There is nothing here", "这里没有内容"],
  notFoundWhy: ["It was deleted, or it joined another incident.", "它已被删除，或已并入其他事件。"],

  // Signing in
  signIn: ["Sign in", "登录"],
  signOut: ["Sign out", "退出登录"],
  token: ["API token", "API 令牌"],
  tokenHint: ["It is the value of `PULSE_API_TOKEN`.", "即 `PULSE_API_TOKEN` 的值。"],
  wrongToken: ["That is not the token.", "令牌不正确。"],

  // Chat
  chats: ["Chats", "对话"],
  newChat: ["New chat", "新对话"],
  olderChats: ["Older chats", "更早的对话"],
  untitled: ["Untitled", "未命名"],
  deleteChat: ["Delete “{title}”", "删除“{title}”"],
  reallyDelete: ["Delete “{title}”, with its files and evidence?", "删除“{title}”及其文件和证据？"],
  welcome: ["What's going on?", "出了什么问题？"],
  welcomeMore: ["Ask about your systems, or drop a log on the page.", "可以询问系统状况，或把日志拖到页面上。"],
  noModel: [
    "No model is set, so I cannot answer questions. Alerts, files and `/pulse` commands work without one.",
    "尚未配置模型，无法回答问题。告警、文件和 `/pulse` 命令无需模型即可使用。",
  ],
  tryFiring: ["What is firing right now?", "现在有哪些告警？"],
  tryErrors: ["Any new errors in the last 15 minutes?", "最近 15 分钟有新的错误吗？"],
  message: ["Message", "消息"],
  askAnything: ["Ask anything, or /pulse help", "随便问，或输入 /pulse help"],
  askAboutIt: ["Ask about this incident", "就此事件提问"],
  send: ["Send", "发送"],
  stop: ["Stop", "停止"],
  attach: ["Attach a file", "添加文件"],
  detach: ["Don't attach {name}", "不附加 {name}"],
  dropHere: ["Drop to attach", "松开即可添加"],
  tooLarge: ["{name} is larger than {most} MB.", "{name} 超过 {most} MB。"],
  notUploaded: ["{name} was not uploaded. {why}", "{name} 上传失败：{why}"],
  tryAgain: ["Try again", "重试"],
  heldBack: ["Not sent, because a file was not uploaded. Remove it, or try again.", "有文件未上传，消息未发送。请移除该文件或重试。"],
  thinking: ["Thinking…", "思考中…"],
  cutOff: ["The connection was lost before the answer was finished.", "回答尚未完成，连接已中断。"],
  copy: ["Copy", "复制"],
  copied: ["Copied.", "已复制。"],
  notCopied: ["The browser did not allow copying.", "浏览器不允许复制。"],

  // Evidence
  evidence: ["Evidence", "证据"],
  showEvidence: ["Show evidence {id}", "查看证据 {id}"],
  loading: ["Loading…", "加载中…"],
  openSource: ["Open at its source", "在数据源中打开"],
  showAll: ["Show the whole result", "显示完整结果"],
  noResult: ["There is no result to show.", "没有可显示的结果。"],
  chart: ["The metrics around the time that it began", "事件开始前后的指标"],
  unverified: ["Unverified", "未经证实"],
  unverifiedClaims: ["Claims that the evidence does not support: {count}", "有 {count} 条论断未得到证据支持"],
  lookedAt: ["Looked at", "已查看"],

  // Incidents
  incidents: ["Incidents", "事件"],
  incident: ["Incident {id}", "事件 {id}"],
  firing: ["Firing", "告警中"],
  resolved: ["Resolved", "已恢复"],
  asked: ["Investigation", "排查"],
  firingNow: ["Firing now", "正在告警"],
  quiet: ["All quiet", "一切平静"],
  quietWhy: [
    "Point Alertmanager's webhook at `/api/alerts`, and each alert will open an incident here.",
    "将 Alertmanager 的 webhook 指向 `/api/alerts`，每条告警都会在这里生成事件。",
  ],
  investigate: ["Investigate", "发起排查"],
  investigateWhat: ["A service, or what looks wrong", "服务名，或异常现象"],
  older: ["Show older", "显示更早的事件"],
  looking: ["Looking into it…", "正在排查…"],
  noReport: ["There is no report.", "没有报告。"],
  since: ["Since {time}", "自 {time} 起"],
  lasted: ["lasted {time}", "持续 {time}"],
  fixHeld: ["The fix held", "修复有效"],
  joined: ["This turned out to be part of incident {id}.", "此事件已并入事件 {id}。"],
  inSlack: ["Slack thread", "Slack 帖子"],
  alertSource: ["Source", "来源"],
  postmortem: ["Postmortem", "复盘"],
  splitOff: ["Split off", "拆分"],
  likelyCause: ["Likely cause", "可能原因"],
  finding: ["Finding", "结论"],
  high: ["High confidence", "置信度高"],
  medium: ["Medium confidence", "置信度中"],
  low: ["Low confidence", "置信度低"],
  affects: ["Affects {services}", "影响 {services}"],
  deploy: ["Deploy", "变更"],
  alsoSeen: ["Also seen", "另外发现"],
  doNow: ["Do now", "现在该做"],
  risk: ["Risk", "风险"],
  undo: ["To undo", "如何撤销"],
  runbook: ["Runbook", "运行手册"],
  notChecked: ["Not checked", "未能检查"],
  metrics: ["Metrics", "指标"],
  toProposal: ["See the proposal", "查看提案"],
  judgedWrong: ["A person said that this report is wrong.", "此报告已被人工判定有误。"],
  suspects: ["Suspects", "嫌疑服务"],
  alerts: ["Alerts", "告警"],
  timeline: ["Timeline", "时间线"],
  conversation: ["Conversation", "对话"],

  // Status
  status: ["Status", "状态"],
  pause: ["Pause", "暂停"],
  resume: ["Resume", "恢复"],
  checking: ["Checking the sources…", "正在检查数据源…"],
  audit: ["Audit log", "审计日志"],
  noAudit: ["Nothing has been proposed or decided yet.", "还没有任何提案或决定。"],
  when: ["When", "时间"],
  what: ["What", "事项"],
  who: ["Who", "操作者"],
  detail: ["Detail", "详情"],
};

const wantsChinese = [navigator.language, document.documentElement.lang].some((tag) => tag.startsWith("zh"));

export const language = localStorage.getItem("language") ?? (wantsChinese ? "zh" : "en");
export const locale = navigator.language.startsWith(language) ? navigator.language : language;

export function say(key, values = {}) {
  return WORDS[key][language === "zh" ? 1 : 0].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function switchLanguage() {
  localStorage.setItem("language", language === "zh" ? "en" : "zh");
  location.reload();
}

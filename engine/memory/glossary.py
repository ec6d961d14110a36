"""The words of operations work. People describe a symptom in one set of words, and runbooks use another."""

_FILLERS = """
    a about after again ago all already also always am an and another any anyone anything are as at be because been
    before being between both but by ca can could did do does doing during each either else even ever every everyone
    far few for from get gets getting give go goes going got had has have having he hello help her here hi him his
    how however i if in into is it its just keep keeps kind know let like look looking looks make many may maybe me
    might more most much must my need needs no nor not nothing now of off on once one only onto or other our out over
    own please quite rather really said same say saying says see seeing seem seems shall she should show shows since
    so some someone something still such tell than thanks that the their them then there these they thing things this
    those though through to today too try trying two under until up upon us use used using very via want was way we
    well were what when where whether which while who why will with within without wo would yesterday yet you your
    second seconds minute minutes hour hours day days week weeks last next morning night good find runbook runbooks
    never half lot lots three four five ten take takes taking problem problems issue issues
"""
_CHINESE_FILLERS = """
    的 了 吗 呢 吧 啊 是 在 和 都 也 就 很 又 还 把 被 我 我们 你 它 这 那 这个 那个 一个 一下 一直 已经 现在 今天
    什么 怎么 怎么办 怎样 为什么 如何 哪里 可以 应该 需要 请 请问 帮 没有 有没有 是不是 但是 而且 好像 总是 有点
"""
# One meaning to a line. A word stands for all its forms: `fail` covers `failed` and `failing`.
_SYNONYMS = """
    kubernetes k8s kube kubectl
    node host machine server box worker vm instance 节点 主机 机器 服务器 实例
    pod container 容器
    cluster 集群
    namespace 命名空间
    service app application svc 服务 应用
    api apiserver 接口
    job cronjob cron batch 任务 作业
    replica copy 副本
    autoscaler autoscaling hpa 扩缩容 伸缩
    scale expand resize 扩容
    schedule scheduler unschedulable 调度
    deploy deployment rollout release upgrade update 发布 部署 上线 升级 更新
    rollback revert undo 回滚
    config configuration configmap misconfiguration settings yaml 配置
    reload sighup 重载 加载
    version revision 版本
    memory ram mem oom oomkilled heap 内存
    cpu processor core 处理器
    throttle 限流 节流
    disk drive filesystem fs storage ssd mount 磁盘 硬盘 存储 文件系统
    volume pv pvc persistentvolume 存储卷 持久卷 卷
    raid mdadm 阵列
    space room capacity 空间 容量
    descriptor fd ulimit 句柄 描述符
    file 文件
    quota 配额
    limit max maximum maxed ceiling cap 上限 限制
    resource 资源
    full fill exhausted exceed deplete 满 耗尽 用完 用尽 不足
    high spike elevated surge 高 飙升
    grow increase rise climb 增长 上涨
    slow latency sluggish delay duration 慢 延迟 耗时
    timeout deadline 超时
    lag behind backlog late 积压 堆积 落后 滞后
    stuck hang hung stall frozen wedged 卡住 卡死 卡
    pending wait 等待
    down unreachable unavailable offline outage dead disappear vanish gone 宕机 挂 不可用 失联 连不上 不通 掉线
    crash die dies died crashloop crashloopbackoff panic 崩溃
    restart reboot 重启
    start startup launch boot 启动
    complete finish 完成
    flap flaky intermittent unstable bounce toggle oscillate 抖动
    error fail failure exception broken 错误 报错 失败 异常 故障
    5xx 500 502 503 504
    reject refuse deny 拒绝
    permission forbidden rbac unauthorized 403 权限
    drop lose lost loss discard 丢 丢失 丢弃
    missing absent 缺失
    mismatch inconsistent different differ disagree 不一致
    duplicate twice 重复
    degraded unhealthy 降级
    ready readiness 就绪
    evict eviction 驱逐
    network networking 网络
    interface nic link eth0 网卡
    packet 数据包 丢包
    connect connection 连接
    dns nxdomain coredns resolver 域名 解析
    certificate cert tls ssl x509 证书
    expire expiration expiry 过期 到期
    renew renewal rotate rotation 续期 轮换
    clock ntp chrony 时钟 时间
    skew drift 偏差 漂移
    sync synchronize synchronise 同步
    request traffic qps rps call 请求 流量
    database db sql 数据库
    postgres postgresql pg
    mysql mariadb
    query 查询
    lock deadlock 锁 死锁
    replication 复制 主从
    leader election 选主 选举
    member peer 成员
    cache 缓存
    queue 队列
    message 消息
    consumer 消费 消费者
    partition 分区
    write 写入
    ingest ingestion 摄入
    send deliver transmit tx 发送
    receive rx 接收
    alert alarm 告警 报警
    notify notification page 通知
    silence mute 静默
    metric series sample 指标 监控
    scrape 抓取 采集
    target endpoint exporter 目标
    rule 规则
    log 日志
    image 镜像
"""

FILLERS = frozenset(_FILLERS.split())
CHINESE_FILLERS = frozenset(_CHINESE_FILLERS.split())
SYNONYMS = [line.split() for line in _SYNONYMS.strip().splitlines()]

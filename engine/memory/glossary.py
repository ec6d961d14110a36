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
    able above according across acting actually almost along although anymore apparently around away barely became
    become becomes behaving came cannot come comes coming completely constantly couple currently definitely done earlier
    entirely everything exactly gave given gives happen happened happening happens idea ideas inside instead kept made
    makes mean means nearly nobody odd often ok okay ones others particular pretty probably put right seemed seen sees
    several simply somehow sometimes soon sort strange suddenly supposed sure themselves think thank tonight took
    afternoon evening folks helpful hey overnight totally tried tries wants weird went whole wrong itself
    return returns returned returning work works worked working
"""
_CHINESE_FILLERS = """
    的 了 吗 呢 吧 啊 是 在 和 都 也 就 很 又 还 把 被 我 我们 你 它 这 那 这个 那个 一个 一下 一直 已经 现在 今天
    什么 怎么 怎么办 怎样 为什么 如何 哪里 可以 应该 需要 请 请问 帮 没有 有没有 是不是 但是 而且 好像 总是 有点
    问题 出现 导致 非常 特别 突然 刚才 马上 所有 有个 几个 各个 一些 大量 完全 可能 怀疑 发现 显示 提示 小时 分钟 之后
"""
# One meaning to a line. A word stands for all its forms: `fail` covers `failed` and `failing`.
_SYNONYMS = """
    kubernetes k8s kube kubectl
    prometheus prom 普罗米修斯
    node host machine server box worker vm instance 节点 主机 机器 服务器 实例
    pod container 容器
    statefulset sts 有状态
    daemonset ds 守护进程集
    cluster 集群
    namespace ns 命名空间
    controller 控制器
    manager 管理器
    budget 预算
    list enumerate 列举
    watch informer 监听
    provision 供应
    lookup 查找
    reconcile reconciliation 调谐
    service app application svc 服务 应用
    process 进程
    kernel dmesg 内核
    api apiserver 接口
    client 客户端
    user customer visitor 用户 客户
    website site 网站
    proxy 代理
    job cronjob cron batch 任务 作业 批处理
    replica copy 副本
    shard 分片
    autoscaler autoscaling hpa 扩缩容 伸缩 自动扩容
    scale expand resize enlarge 扩容
    schedule scheduler unschedulable 调度 调度器
    deploy deployment rollout release upgrade update 发布 部署 上线 升级 更新 滚动
    rollback revert undo 回滚
    config configuration configmap misconfiguration settings conf yaml yml 配置
    reload sighup 重载 加载
    version revision 版本
    expected desired declared 期望 预期
    memory ram mem oom oomkilled heap 内存
    leak 泄漏 泄露
    cpu processor core vcpu 处理器
    throttle cfs 限流 节流
    disk drive filesystem fs storage ssd hdd nvme mount 磁盘 硬盘 存储 文件系统
    volume pv pvc persistent persistentvolume persistentvolumeclaim 存储卷 持久卷 卷 持久化
    raid mdadm mdstat 阵列
    fsync fdatasync flush 刷盘 落盘 写盘
    space room capacity nospace 空间 容量
    descriptor fd fds ulimit nofile emfile 句柄 描述符
    conntrack 连接跟踪
    file 文件
    quota resourcequota allowance 配额 额度
    overcommit oversubscribe overbook overprovision overallocate 超卖 超分
    limit max maximum maxed ceiling cap 上限 限制 最大
    resource 资源
    full fill exhausted exceed overflow deplete 满 耗尽 用完 用尽 用光 不足 超过 超出
    insufficient shortage lack scarce 不够
    high spike elevated surge 高 飙升
    grow increase rise climb 增长 上涨 涨
    slow latency sluggish delay duration crawl 慢 延迟 耗时
    timeout deadline 超时
    lag behind backlog late 积压 堆积 落后 滞后
    stuck hang hung stall frozen freeze wedged 卡住 卡死 卡 不动
    pending wait 等待
    down unreachable unavailable offline outage dead disappear vanish gone unresponsive
        宕机 挂 不可用 失联 连不上 不通 掉线 不见 消失 无响应
    crash die dies died dying crashloop crashloopbackoff panic segfault 崩溃
    terminate kill abort 终止 杀
    exit 退出
    restart reboot 重启
    start startup launch boot 启动
    complete finish 完成 结束
    flap flaky intermittent unstable bounce toggle oscillate flip flicker alternate 抖动 不稳定
    error err fail failure exception broke broken faulty 错误 报错 出错 失败 异常 故障 坏
    5xx 500 502 503 504
    invalid bad incorrect malformed typo 无效 非法
    corrupt corruption damaged 损坏
    reject refuse deny decline 拒绝
    permission forbidden rbac unauthorized 403 权限
    authenticate authentication auth credentials 401 认证
    drop lose lost loss discard 丢 丢失 丢弃
    missing absent skip 缺失 缺少 跳过
    mismatch inconsistent different differ disagree diverge 不一致 不一样 不同 不匹配
    duplicate twice 重复
    degraded unhealthy 降级
    ready readiness 就绪
    evict eviction 驱逐
    network networking 网络
    interface nic link uplink eth ens 网卡
    packet 数据包 丢包
    connect connection 连接
    pool 连接池
    dns nxdomain coredns resolver 域名 解析
    certificate cert tls ssl x509 证书
    expire expiration expiry lapse 过期 到期 失效
    renew renewal rotate rotation reissue 续期 轮换 续签
    clock ntp ntpd chrony chronyd timesyncd timedatectl 时钟 时间
    timestamp 时间戳
    skew drift 偏差 漂移 不准
    sync synchronize synchronise 同步
    request traffic qps rps call rpc 请求 流量 调用
    database db sql 数据库
    postgres postgresql pg
    mysql mariadb
    mongodb mongo
    elasticsearch opensearch
    tsdb 时序数据库 时序库
    compact compaction defrag defragment 压缩 合并
    block chunk 数据块
    query 查询
    transaction 事务
    index 索引
    backup 备份
    lock deadlock 锁 死锁
    replication 复制 主从
    leader election elect 选主 选举 主节点
    quorum majority 法定人数 多数派
    member peer 成员
    cache 缓存
    queue 队列
    message 消息
    consumer 消费 消费者
    partition 分区
    remote 远程 远端
    write 写入
    ingest ingestion 摄入
    send sent unsent ship deliver transmit tx push dispatch outgoing outbound 发送 发包 推送
    receive rx incoming inbound 接收 收包
    alert alarm 告警 报警
    notify notification page 通知
    inhibit inhibitor suppress silence mute 静默 抑制
    metric series sample datapoint 指标 监控 样本
    scrape 抓取 采集
    discover discovery 服务发现
    target endpoint exporter 目标
    label 标签
    rule 规则
    evaluate evaluation eval 评估 计算
    log 日志
    image 镜像
"""
# A note that is named for one of these does not answer a question about another. Those on one line work as one.
_PRODUCTS = """
    prometheus alertmanager thanos mimir cortex victoriametrics grafana
    etcd
    mysql
    postgres pgbouncer
    mongodb
    redis valkey
    memcached
    cassandra
    clickhouse
    elasticsearch
    kafka zookeeper
    rabbitmq
    nginx
    haproxy
"""
# These mean nothing outside of operations, where `memory`, `traffic` and `volume` do.
_JARGON = """
    kubernetes k8s kube kubectl kubeconfig helm kubelet pod node cluster namespace statefulset sts daemonset
    replica replicaset hpa autoscaler rollout rollback configmap cronjob crashloop crashloopbackoff oom oomkilled
    apiserver api sidecar ingress
    cpu vcpu disk filesystem inode ssd nvme pv pvc raid mdadm mdstat fsync descriptor ulimit conntrack kernel dmesg
    nic eth packet dns nxdomain coredns tls ssl x509 cert ntp ntpd chrony chronyd grpc 5xx 500 502 503 504 latency
    throttle cfs resourcequota persistentvolume persistentvolumeclaim http tcp udp smartctl systemd
    deadlock replication tsdb shard scrape exporter timestamp config rbac
    容器 节点 集群 命名空间 副本 服务器 主机 内存 磁盘 文件系统 存储卷 持久卷 句柄 描述符 内核 网卡 丢包 宕机 回滚 扩容
    数据库 死锁 主从 告警 时间戳 连接池 连接跟踪 调度器 普罗米修斯 时序数据库
"""

FILLERS = frozenset(_FILLERS.split())
CHINESE_FILLERS = frozenset(_CHINESE_FILLERS.split())
SYNONYMS = [line.split() for line in _SYNONYMS.replace("\n        ", " ").strip().splitlines()]
PRODUCTS = [line.split() for line in _PRODUCTS.strip().splitlines()]
JARGON = frozenset((_JARGON + _PRODUCTS).split())

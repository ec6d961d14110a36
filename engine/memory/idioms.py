"""How people and programs put a symptom, and the words that a runbook has for it. These are read one way only."""

# A runbook's words, then the phrases that stand for them. `a|b` is either word, and a word stands for all its forms.
_IDIOMS = """
    flapping: up and down, down and up, on and off, back and forth, come|go and go|come, regain, in and out, and back,
        comes back, switch|go|goes between, 时好时坏, 时断时续, 一会儿, 反复切换
    down: not alive|running|responding|answering|reachable|available|up|reach|ping|ssh|contact,
        not be reached|contacted, no|stopped response|answer|responding|answering, lost contact,
        no longer reach|responds, connection refused, went dark|away, 访问不了, 抓不到
    slow: take|took|taking long|longer|ages|forever|minutes|seconds, too long, p99, p95, milliseconds, 很久
    timeout: time|timed out
    full: run|ran out|low, low on, out of room|space|disk, eating, used up, short of, no room|space, 快没, 只剩
    insufficient: not enough, too few, fewer, below
    limit: too many, upper bound, at most, no|any further, 太多, 过多
    stuck: halfway, not|no progress, never finish|complete, 一半
    crash restart: over and over, again and again, back off, bounce, keeps exiting, 反复
    error: blew up, non zero, nonzero, not work, stopped working, unable
    mismatch: not match|agree, out of sync|step, disagree, 对不上
    config reload: not pick|picked, take|took effect, not applied, kept|keeps the old|previous,
        old|previous|stale config|configuration|settings, 生效
    config: edited, misconfigured
    invalid config: syntax, parse error, not parse, typo
    duplicate: more than once, two times
    expire: run|ran out in|next|soon|tomorrow, days left
    version mismatch: version skew, older|newer version|release
    missing: gap, holes, empty, no data, 没有数据

    filesystem space: root|boot|data partition|volume, df, enospc, gb|gib free|left, space left, var, tmp, 根分区
    filesystem files inode: inode
    file descriptor limit: open files|sockets, file handles, 打开的文件
    raid disk: mirror, md, array, 坏盘
    conntrack: connection tracking, tracked connections, nat|state table, netfilter
    network interface: network card|adapter|port, switch port, ethernet, cable, carrier, bond, crc, 网线
    clock skew: seconds|minutes ahead|off|fast, time is|was off|wrong|ahead|behind, wrong time|date, system time,
        in the future
    clock sync: time source|server|sync, stratum
    memory: out of memory, exit 137, gc, garbage collection
    cpu: load average
    certificate expire: valid|good for|until, not after, no longer valid, validity
    certificate renew: csr, signing request, fresh|new cert|certificate
    dns: no such host, name resolution, not resolve
    database connections: max connections, too many clients, connection slots
    database lock: idle in transaction, lock wait
    replication: standby, binlog, read replica, 从库
    behind: not keep up, catch up
    queue backlog: pile|piling|back|backing|build|building up
    leader: raft
    member: gossip, mesh

    kubernetes api: control plane, kubectl, helm, 6443, 控制面
    apiserver: api server, kubernetes|k8s|kube api
    aggregated api: apiservice, extension api|apiserver, metrics server|adapter, aggregation layer, custom metrics
    terminated requests: 429, too many requests, rate limit, load shed, shed, priority and fairness, flow control
    error budget: slo, burn rate
    kubelet: node agent
    controller manager: kcm
    client certificate: kubeconfig
    server certificate: serving cert|certificate
    deployment: replicaset
    node: master
    daemonset: every|each|per node, daemon
    volume: claim, storage class, storageclass, csi, ebs
    container waiting: containercreating, imagepullbackoff, errimagepull, createcontainerconfigerror, image pull,
        pull image, pull the|its image, 拉不下来, 拉取
    replicas: number of pods, pod count
    ready: health check, healthcheck, healthy, probe, 健康检查
    start: come|spin up, 起不来
    schedule: assign, placed, place them|pods, land, 分配
    replicas mismatch: fewer pods|replicas|copies
    generation: observedgeneration, observed, spec
    overcommit: add|sum up, more than we|the, not fit, headroom, allocatable, spare capacity, 放不下, 加起来
    autoscaler: scale out|up|down
    proxy: clusterip, nodeport, cluster|service ip|vip, iptables, ipvs
    job completion: still running|going, long running, running for, 还没结束, 还在跑
    job failed: backofflimitexceeded, backoff limit
    reconcile: control loop
    shard: split across|over|between
    update rolled out: old|previous image|revision|version
    kube state metrics: ksm
    operator custom resource: servicemonitor, podmonitor, prometheusrule, alertmanagerconfig, crd, service|pod monitor
    rejected: ignored, not accepted

    send notification integration: pagerduty, opsgenie, slack, email, webhook, receiver, paged, sms, 钉钉, 飞书,
        企业微信, 邮件, 短信
    fail send: not|never|nothing|stopped arrive|delivered, 发不, 收不到
    watchdog: heartbeat, dead man, deadman, deadmansswitch, always firing, never resolves|stops|clears, 心跳
    prometheus remote write storage: thanos, mimir, cortex, victoriametrics, grafana cloud, long term storage|store
    tsdb: time series database|db|store
    compaction: merge blocks, merge its|the|data blocks
    ingest samples: no new data|samples|metrics, not|stopped storing|collecting|recording, 新数据
    order timestamp: out of order, older than, backwards, 乱序
    duplicate timestamp: same timestamp
    rule evaluation: recording|alerting rule|expression|series, promql
    target: scrape, up is 0, relabel, service discovery
    label limit: cardinality
    textfile collector: textfile, prom file
"""

IDIOMS = [
    (phrase.split(), meaning.split())
    for line in _IDIOMS.replace("\n        ", " ").splitlines()
    for meaning, _, phrases in [line.partition(":")]
    for phrase in phrases.split(",")
    if phrase.strip()
]

"""What can run out: how much of each is used, and how much there is. In a query, `$mine` picks the series."""

from dataclasses import dataclass
from string import Template
from typing import Any

from engine.language import Phrase
from tools.diagnosis.inspect.disks import REAL
from tools.diagnosis.observations import Unit
from tools.diagnosis.observe.survey import PLACE_LABELS
from tools.prometheus.promql import label_list

MEMORY = "memory"
LEAST_BYTES = 30e6  # an allocator takes and keeps less than this for no reason

_TARGET = ("job", "instance")
_MOUNT = (*_TARGET, "device", "mountpoint")
_CLAIM = ("namespace", "persistentvolumeclaim")


@dataclass(frozen=True)
class Gauge:
    resource: str  # gauges that share one tell of the same trouble
    kind: str
    title: Phrase  # of `name` and `part`
    step: Phrase
    used: str
    limit: str = ""
    unit: Unit = ""
    by: tuple[str, ...] = _TARGET  # the labels that tell one series from another, and outlast a restart
    part: tuple[str, ...] = ()  # those of them that tell apart several of one component
    least: float = 0  # growth that means anything
    started: str = ""  # when its process began, where a restart gives back what was used
    of_process: bool = False  # under an exporter's job, it describes the exporter
    is_resident: bool = False  # its machine's free memory is a limit too
    is_collected: bool = False  # it fills by design, and only what a collection leaves counts

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.by, *PLACE_LABELS)

    def query(self, expression: str, mine: str) -> str:
        return f"max by ({label_list(self.labels)}) ({Template(expression).substitute(mine=mine)})"


_SPACE = Phrase("{part} on {name}", "{name} 上的 {part}")
_INODES = Phrase("The use of inodes of {part} on {name}", "{name} 上 {part} 的 inode 用量")
_VOLUME = Phrase("The volume {part}", "存储卷 {part}")
_VOLUME_INODES = Phrase("The use of inodes of the volume {part}", "存储卷 {part} 的 inode 用量")
_MEMORY = Phrase("The memory of {name}", "{name} 的内存")
_ADDRESSES = Phrase("The virtual memory of {name}", "{name} 的虚拟内存")
_HEAP = Phrase("What collections leave in the heap of {name}", "{name} 垃圾回收后的堆内存")
_FILES = Phrase("The number of files and sockets that {name} has open", "{name} 打开的文件和套接字数")
_CONNECTIONS = Phrase("The number of connections to {name}", "{name} 的连接数")
_QUOTA = Phrase("The use of the quota {part} in {name}", "{name} 中配额 {part} 的用量")

_FIND_LARGE = Phrase(
    "Find what grows with `du -xh -d2 {part}`, or grow the disk.", "用 `du -xh -d2 {part}` 找出增长的文件，或扩容磁盘。"
)
_FIND_MANY = Phrase(
    "Find the many small files with `du -x --inodes -d2 {part}`.", "用 `du -x --inodes -d2 {part}` 找出大量小文件。"
)
_EXPAND = Phrase("Delete what is not needed, or expand the claim.", "删除不需要的数据，或扩容该 PVC。")
_DUMP = Phrase(
    "Take two heap dumps some time apart, and compare them. A restart only buys time.",
    "间隔一段时间做两次堆转储并比较；重启只能争取时间。",
)
_TOP = Phrase("See what grows with `ps aux --sort -rss`.", "用 `ps aux --sort -rss` 查看是哪个进程在增长。")
_LIST_FILES = Phrase("See in /proc/PID/fd what it does not close.", "在 /proc/PID/fd 中查看未关闭的文件。")
_FIND_CLIENT = Phrase("Find the client that does not close its connections.", "找出未关闭连接的客户端。")
_EXPIRE_KEYS = Phrase(
    "Find the keys that pile up with `redis-cli --bigkeys`, and let them expire; or raise `maxmemory`.",
    "用 `redis-cli --bigkeys` 找出堆积的 key 并设置过期时间，或提高 `maxmemory`。",
)
_RAISE_QUOTA = Phrase("Raise the quota, or remove what is not needed.", "提高配额，或清理不需要的资源。")

_STARTED = "process_start_time_seconds{$mine}"
_POD, _DOCKER = '$mine,pod!="",container!~"|POD"', '$mine,pod="",name!=""'
_NO_LIMIT = 1e15  # what stands for none is far above this


def _disk(resource: str, title: Phrase, step: Phrase, size: str, free: str, unit: Unit) -> Gauge:
    whole = f"node_filesystem_{size}{{{REAL}}}"
    used = f"{whole} - node_filesystem_{free}{{{REAL}}}"
    return Gauge(resource, "resource.disk", title, step, used, whole, unit, _MOUNT, ("mountpoint",))


def _volume(resource: str, title: Phrase, size: str, free: str, unit: Unit) -> Gauge:
    whole = f"kubelet_volume_stats_{size}{{$mine}}"
    used = f"{whole} - kubelet_volume_stats_{free}{{$mine}}"
    return Gauge(resource, "resource.disk", title, _EXPAND, used, whole, unit, _CLAIM, _CLAIM)


def _memory(used: str, limit: str = "", title: Phrase = _MEMORY, step: Phrase = _DUMP, **more: Any) -> Gauge:
    return Gauge(MEMORY, "resource.memory", title, step, used, limit, "bytes", least=LEAST_BYTES, **more)


def _heap(*names: tuple[str, str]) -> str:
    return " or ".join(
        f'sum without (id, pool, jvm_memory_pool_name) ({n}{{$mine,{area}="heap"}} >= 0)' for n, area in names
    )


def _connections(used: str, limit: str) -> Gauge:
    return Gauge("connections", "database.connections", _CONNECTIONS, _FIND_CLIENT, used, limit, least=10)


MACHINE_MEMORY = _memory(
    "node_memory_MemTotal_bytes{$mine} - node_memory_MemAvailable_bytes{$mine}",
    "node_memory_MemTotal_bytes{$mine}",
    step=_TOP,
)
QUOTA = Gauge(
    "quota",
    "quota.pods",  # or another of its family, by the series
    _QUOTA,
    _RAISE_QUOTA,
    'kube_resourcequota{$mine,type="used"}',
    'kube_resourcequota{$mine,type="hard"}',
    by=("namespace", "resourcequota", "resource"),
    part=("resourcequota", "resource"),
)
# Its value is when it expires, so its history tells when it was last renewed.
CERTIFICATE = Gauge(
    "certificate",
    "certificate.expiring",
    Phrase("The certificate of {part}", "{part} 的证书"),
    Phrase("Renew it, and reload the server that presents it.", "更新证书，并重载使用它的服务器。"),
    "probe_ssl_earliest_cert_expiry{$mine} or ssl_cert_not_after{$mine} or x509_cert_not_after{$mine}"
    " or certmanager_certificate_expiration_timestamp_seconds{$mine} > 0",
    by=(*_TARGET, "name", "subject_CN", "cn"),
)
GAUGES = (
    _disk("space", _SPACE, _FIND_LARGE, "size_bytes", "avail_bytes", "bytes"),
    _disk("inodes", _INODES, _FIND_MANY, "files", "files_free", ""),
    _volume("space", _VOLUME, "capacity_bytes", "available_bytes", "bytes"),
    _volume("inodes", _VOLUME_INODES, "inodes", "inodes_free", ""),
    MACHINE_MEMORY,
    _memory(
        "process_resident_memory_bytes{$mine} or process_memory_usage_bytes{$mine}",
        started=_STARTED,
        of_process=True,
        is_resident=True,
    ),
    _memory(
        f"process_virtual_memory_bytes{{$mine}} and process_virtual_memory_max_bytes{{$mine}} < {_NO_LIMIT:g}",
        "process_virtual_memory_max_bytes{$mine}",
        _ADDRESSES,
        started=_STARTED,
        of_process=True,
    ),
    _memory(
        'namedprocess_namegroup_memory_bytes{$mine,memtype="resident"}',
        by=(*_TARGET, "groupname"),
        started="namedprocess_namegroup_oldest_start_time_seconds{$mine}",
        is_resident=True,
    ),
    _memory(
        f"container_memory_working_set_bytes{{{_POD}}}",
        f"container_spec_memory_limit_bytes{{{_POD}}} > 0"
        f' or kube_pod_container_resource_limits{{$mine,resource="memory"}}',
        by=("namespace", "pod", "container"),
        started=f"container_start_time_seconds{{{_POD}}}",
        is_resident=True,
    ),
    _memory(
        f"container_memory_working_set_bytes{{{_DOCKER}}}",
        f"container_spec_memory_limit_bytes{{{_DOCKER}}}",
        by=(*_TARGET, "name"),
        started=f"container_start_time_seconds{{{_DOCKER}}}",
        is_resident=True,
    ),
    _memory(
        _heap(
            ("jvm_memory_used_bytes", "area"),
            ("jvm_memory_bytes_used", "area"),
            ("jvm_memory_used_bytes", "jvm_memory_type"),
        ),
        _heap(
            ("jvm_memory_max_bytes", "area"),
            ("jvm_memory_bytes_max", "area"),
            ("jvm_memory_limit_bytes", "jvm_memory_type"),
        ),
        _HEAP,
        started=_STARTED,
        of_process=True,
        is_collected=True,
    ),
    Gauge(
        "files",
        "resource.pool",
        _FILES,
        _LIST_FILES,
        "process_open_fds{$mine}",
        "process_max_fds{$mine}",
        least=50,
        started=_STARTED,
        of_process=True,
    ),
    _connections(
        "sum without (datid, datname) (pg_stat_database_numbackends{$mine})", "pg_settings_max_connections{$mine}"
    ),
    _connections("mysql_global_status_threads_connected{$mine}", "mysql_global_variables_max_connections{$mine}"),
    _connections("redis_connected_clients{$mine}", "redis_config_maxclients{$mine}"),
    _connections("memcached_current_connections{$mine}", "memcached_max_connections{$mine}"),
    Gauge(
        MEMORY,
        "cache.full",
        _MEMORY,
        _EXPIRE_KEYS,
        # One that evicts is meant to be full.
        "redis_memory_used_bytes{$mine} unless on (job, instance) (redis_evicted_keys_total{$mine} > 0"
        ' or redis_instance_info{$mine,maxmemory_policy=~"allkeys.*"}'
        " and on (job, instance) redis_memory_max_bytes{$mine} > 0)",
        "redis_memory_max_bytes{$mine}",
        "bytes",
        least=2e6,
        is_resident=True,
    ),
    QUOTA,
    CERTIFICATE,
)

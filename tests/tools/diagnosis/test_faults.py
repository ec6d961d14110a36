"""Each kind of fault, from series like its exporter's and lines like its clients' to the report's first line."""

import re
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from tests.tools.diagnosis.history import ALERTED, BUCKETS
from tests.tools.diagnosis.scenes import FAULT, LATENCY, Scenes
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.explain.choose import explain
from tools.diagnosis.explain.headline import headline
from tools.diagnosis.observations import Observations

scene = Scenes()
NOW, DAY = ALERTED.timestamp(), 86_400
REDIS_REFUSES = "ERROR redis.exceptions.ConnectionError: Error 111 connecting to 10.0.0.1:6379. Connection refused."


def redis(site, up=1):
    labels = site.exporter("redis", 9121, "redis_up", up)
    site.gauge("redis_instance_info", labels | {"tcp_port": "6379"}, 1, up or None)
    return labels


def postgres(site):
    labels = site.exporter("postgres", 9187, "pg_up")
    site.gauge("pg_settings_port", labels, 5432)
    return labels


def disk(site, free_at_alert):
    labels = site.machine() | {"mountpoint": "/srv/data", "fstype": "ext4"}
    site.gauge("node_filesystem_size_bytes", labels, 1e11)
    site.ramp("node_filesystem_avail_bytes", labels, 4.4e9 if free_at_alert else 3e10, free_at_alert)
    return labels


def calls(site, caller, callee, before, after=None):
    site.histogram("http_client_request_duration_seconds", {"job": caller, "peer_service": callee}, before, after)


def probe(site, url, success=1):
    labels = {"job": "blackbox", "instance": url}
    site.gauge("up", labels, 1)
    site.gauge("probe_success", labels, 1, success)
    site.gauge("probe_duration_seconds", labels, 0.01)
    return labels


@scene("redis", "process.down", "Redis is down since 03:13:00 UTC. shop fails every request because it cannot connect.")
def a_dead_store_outweighs_its_loud_caller(site):
    site.app("shop", 8001, failing=1)
    redis(site, up=0)
    site.log("shop", REDIS_REFUSES)


@scene("redis", "process.down", "Redis is down since")
def an_alert_that_states_a_fault_is_about_its_own_subject(site):
    site.app("shop", 8001, failing=1, seconds=3, cores=1)
    site.alert("RedisDown", 'redis_up{{env="{env}"}} == 0', **redis(site, up=0))
    site.log("shop", REDIS_REFUSES)


@scene("redis-exporter", "process.down", "Nothing shows that Redis itself is.")
def an_exporter_is_not_its_service(site):
    site.app("shop", 8001)
    labels = {"job": "redis", "instance": "10.0.0.1:9121"}
    site.gauge("up", labels, 1, 0)
    site.gauge("redis_up", labels, 1, None)
    site.alert("TargetDown", 'up{{env="{env}"}} == 0', **labels)


@scene("redis", "process.down", "Redis has stopped answering", also="nor do its callers (shop)")
def a_frozen_server_hangs_its_exporter_and_a_deploy_is_innocent(site):
    site.app("shop", 8001, failing=0.8, seconds=3)
    labels = {"job": "redis", "instance": "10.0.0.1:9121"}
    site.gauge("up", labels, 1, 0)
    site.gauge("redis_up", labels, 1, None)
    site.log("shop", "ERROR redis.exceptions.TimeoutError: Timeout reading from 10.0.0.1:6379")
    site.deploy("shop", "release 42", FAULT - 20)


@scene("postgres", "process.crashing", "terminated by signal 11")
def a_server_whose_children_crash(site):
    site.app("shop", 8001, failing=0.3)
    postgres(site)
    site.log("postgresql-15-main", "[7] LOG:  server process (PID 91) was terminated by signal 11", every=30)
    site.log("shop", "ERROR pq: the database system is in recovery mode")


@scene("shop", "database.credentials", "shop lacks a privilege in PostgreSQL")
def a_grant_that_is_missing(site):
    site.app("shop", 8001, failing=0.3)
    postgres(site)
    site.log("shop", "ERROR pq: permission denied for table orders")


@scene("postgres", "code.errors", "A table in PostgreSQL has run out of ids")
def a_key_that_has_overflowed(site):
    site.app("shop", 8001, failing=0.3)
    postgres(site)
    site.log("shop", 'ERROR pq: nextval: reached maximum value of sequence "orders_id_seq" (2147483647)')


@scene("redis", "process.down", "Redis is down", confidence="medium")
def one_failed_scrape_is_no_proof(site):
    site.app("shop", 8001, failing=0.3)
    site.log("shop", "ERROR redis: i/o timeout")
    site.fault, site.symptom = site.symptom.at.timestamp(), replace(site.symptom, until=site.symptom.at)
    site.exporter("redis", 9121, "redis_up", 0)


@scene("redis", "database.slow_query", "of its time on KEYS")
def a_slow_command_that_was_never_sent_before(site):
    site.app("shop", 8001, seconds=0.7)
    site.counter("redis_commands_duration_seconds_total", redis(site) | {"cmd": "keys"}, None, 0.7)
    site.log("shop", "WARN redis: slow reply", since=-1200, every=60)
    site.alert("Slow", LATENCY, job="shop")


@scene("postgres", "database.slow_query", "queries are slow", confidence="medium")
def a_slow_query_that_may_be_waiting_for_a_lock(site):
    site.app("shop", 8001, seconds=0.7)
    postgres(site)
    site.log("shop", "ERROR pq: canceling statement due to statement timeout")
    site.log("postgresql-15-main", "[7] LOG:  duration: 6006.1 ms  statement: INSERT INTO rides VALUES (1)")
    site.alert("Slow", LATENCY, job="shop")


@scene("postgres", "process.crashing", "keeps crashing")
def a_server_that_crashes_every_second(site):
    site.app("shop", 8001, failing=0.3)
    postgres(site)
    site.log("postgresql-15-main", "[7] LOG:  server process (PID 91) was terminated by signal 11", every=1)
    site.log("shop", "ERROR pq: the database system is in recovery mode")


@scene("postgres", "process.crashing", "has crashed, and turns shop away")
def a_crash_that_only_its_clients_tell_of(site):
    site.app("shop", 8001, failing=0.3)
    postgres(site)
    site.log("shop", "ERROR pq: the database system is in recovery mode")


@scene("postgres", "process.down", "is restarting, and turns shop away")
def a_server_that_is_slow_to_start(site):
    site.app("shop", 8001, failing=0.3)
    postgres(site)
    site.log("shop", "ERROR pq: the database system is starting up")


@scene("stock", "process.crashing", "Its last words: \"KeyError: 'region'\".")
def a_crash_loop_with_its_last_trace(site):
    site.app("shop", 8001, failing=0.5)
    site.app("stock", 8002, up=0)
    site.log("shop", "ERROR dial tcp 10.0.0.1:8002: connect: connection refused")
    site.log("stock", "INFO starting stock 2.1", every=20)
    trace = 'CRITICAL cannot start\nTraceback (most recent call last):\n  File "a.py", line 3, in main\n'
    site.log("stock", f"{trace}KeyError: 'region'", since=FAULT + 1, every=20)


@scene("stock", "resource.oom_killed", "stock ran out of memory and was killed")
def killed_for_its_memory(site):
    site.app("shop", 8001, failing=0.5)
    site.app("stock", 8002, up=0)
    site.log("shop", "ERROR dial tcp 10.0.0.1:8002: connect: connection refused")
    site.log("kern", "ERROR Out of memory: Killed process 4121 (stock) total-vm:1024kB", until=FAULT)


@scene("shop", "code.errors", "It began with the deploy of shop at 03:12:55 UTC: release 42.", step="Roll back")
def a_deploy_that_is_live_and_began_it(site):
    site.app("shop", 8001, failing=0.3)
    site.log("shop", "ERROR KeyError: 'vat'")
    site.deploy("shop", "release 42", FAULT - 5)


@scene("shop", "code.errors", "\"KeyError: 'vat'\".", step="Read the error")
def deploys_that_are_older_undone_or_of_another_service(site):
    site.app("shop", 8001, failing=0.3)
    site.app("ads", 8003)
    site.log("shop", "ERROR KeyError: 'vat'")
    site.deploy("shop", "release 41", -1500)
    site.deploy("shop", "release 42", FAULT - 5)
    site.deploy("shop", "Roll back release 42", FAULT + 20)
    site.deploy("ads", "release 9", FAULT)


@scene("stock", "code.slow", "stock is slow since")
def slowness_leads_down_the_calls(site):
    site.app("shop", 8001, seconds=0.9)
    site.app("stock", 8002, seconds=0.8)
    calls(site, "shop", "stock", 0.022, 0.81)
    site.alert("Slow", LATENCY, job="shop")


@scene("shop", "code.slow", "Some requests to shop are very slow", confidence="medium")
def a_slow_tail(site):
    labels = site.exporter("shop", 8001)
    site.histogram("http_request_duration_seconds", labels, 0.02, 0.06)
    for bound in BUCKETS:
        quick, slow = float(bound) >= 0.025, float(bound) >= 2.5
        bucket = labels | {"le": bound}
        site.counter("http_request_duration_seconds_bucket", bucket, 20 * quick, 19.5 * quick + 0.5 * slow, noise=0)
    site.alert("ShopLatencyP99", job="shop")


@scene("stock", "network.delay", "Time is lost on the way to stock")
def time_that_the_callee_does_not_account_for(site):
    site.app("shop", 8001, seconds=0.6)
    site.app("stock", 8002)
    calls(site, "shop", "stock", 0.022, 0.6)
    site.alert("Slow", LATENCY, job="shop")


@scene("mysql", "network.loss", "Packets are lost on the way to MySQL", confidence="medium")
def packets_sent_again_and_one_target_slow_to_reach(site):
    site.app("shop", 8001, seconds=0.3)
    site.gauge("scrape_duration_seconds", site.exporter("mysql", 9104, "mysql_up"), 0.05, 1.5)
    site.counter("node_netstat_Tcp_OutSegs", machine := site.machine(), 1000)
    site.counter("node_netstat_Tcp_RetransSegs", machine, 0.5, 25)
    site.alert("Slow", LATENCY, job="shop")


@scene("shop", "resource.cpu", "of CPU, up from 0.1 cores")
def a_service_that_burns_cpu(site):
    site.app("shop", 8001, seconds=0.7, cores=0.98)
    site.alert("Slow", LATENCY, job="shop")


@scene("shop", "resource.cpu", "of CPU, up from 0.1 cores")
def a_service_too_busy_to_be_scraped(site):
    labels = {"job": "shop", "instance": "10.0.0.1:8001"}
    site.histogram("http_request_duration_seconds", labels, 0.02, 0.7)
    site.counter("process_cpu_seconds_total", labels, 0.1, 0.98)
    site.fault += 105
    site.gauge("up", labels, 1, 0)
    site.gauge("scrape_duration_seconds", labels, 0.01, 10)
    site.alert("Slow", LATENCY, job="shop")


@scene("worker", "resource.memory", "The memory of worker has grown from 200 MB to")
def a_leak(site):
    labels = site.exporter("worker", 8004)
    site.ramp("process_resident_memory_bytes", labels, 2e8, 9e8)
    site.alert("HighMemory", 'process_resident_memory_bytes{{env="{env}"}} > 5e8', **labels)


@scene("shop", "resource.pool", "All 20 database connections of shop are in use")
def a_pool(site):
    site.app("shop", 8001, failing=0.4, seconds=2)
    labels = {"job": "shop", "instance": "10.0.0.1:8001"}
    site.gauge("hikaricp_connections_active", labels, 3, 20)
    site.gauge("hikaricp_connections_max", labels, 20)


@scene("shop", "resource.pool", 'connection timed out, timeout 2.00".')
def a_link_to_a_manual_is_no_callee(site):
    site.app("shop", 8001, failing=0.4, seconds=2)
    error = "QueuePool limit of size 5 reached, connection timed out, timeout 2.00"
    site.log("shop", f"ERROR {error} (Background on this error at: https://manual.test/e/3o7r)")


@scene("shop", "resource.pool", "shop has 1024 of the 1024 files")
def file_descriptors(site):
    site.app("shop", 8001, failing=0.4)
    labels = {"job": "shop", "instance": "10.0.0.1:8001"}
    site.gauge("process_open_fds", labels, 40, 1024)
    site.gauge("process_max_fds", labels, 1024)
    site.log("shop", "ERROR accept tcp: too many open files")


@scene("shop", "traffic.surge", "shop gets 45 times its usual requests")
def a_surge_that_does_harm(site):
    labels = site.exporter("shop", 8001)
    site.counter("http_requests_total", labels | {"code": "200"}, 20, 900, noise=0)
    site.histogram("http_request_duration_seconds", labels, 0.02, 2)
    site.alert("Slow", LATENCY, job="shop")


@scene("db-1", "resource.disk", "/srv/data on db-1 is 96% full, and fills in about 20 min.", step="`du -xh")
def a_disk_that_fills(site):
    site.alert("DiskFull", **disk(site, 4e9))


@scene("db-1", "resource.disk", "/srv/data on db-1 is 100% full. shop fails")
def a_full_disk_and_not_the_app_that_says_so(site):
    site.app("shop", 8001, failing=0.3)
    disk(site, 0)
    site.log("shop", "ERROR OSError: [Errno 28] No space left on device", since=-10)


@scene("db-1", "resource.disk", "/var on db-1 has used 99% of its inodes")
def inodes(site):
    labels = site.machine() | {"mountpoint": "/var", "fstype": "ext4"}
    site.gauge("node_filesystem_files", labels, 1e6)
    site.gauge("node_filesystem_files_free", labels, 7e5, 1e4)
    site.alert("HostOutOfInodes", **labels)


@scene("db-1", "resource.cpu", "The CPUs of db-1 are 98% busy since 03:13:15 UTC. ffmpeg takes the most")
def a_busy_machine_and_who_uses_it(site):
    labels = site.machine()
    site.counter("node_cpu_seconds_total", labels | {"cpu": "0", "mode": "idle"}, 0.8, 0.02)
    group = site.exporter("process", 9256) | {"groupname": "ffmpeg", "mode": "user"}
    site.counter("namedprocess_namegroup_cpu_seconds_total", group, 0.01, 0.9)
    site.alert("HostHighCpuLoad", **labels)


@scene("db-1", "resource.memory", "The memory of db-1 is 97% full")
def a_machine_short_of_memory(site):
    labels = site.machine()
    site.gauge("node_memory_MemTotal_bytes", labels, 1e10)
    site.gauge("node_memory_MemAvailable_bytes", labels, 6e9, 3e8)
    site.alert("HostOutOfMemory", **labels)


@scene("postgres", "database.lock", "PostgreSQL: queries wait for a lock", step="pg_blocking_pids")
def lock_waits_that_are_logged_as_no_error(site):
    site.app("shop", 8001, failing=0.3, seconds=3)
    postgres(site)
    site.log("postgresql-15-main", "[88] LOG:  process 88 still waiting for RowExclusiveLock on relation 16384")
    site.log("shop", "ERROR psycopg.errors.QueryCanceled: canceling statement due to lock timeout")


@scene("postgres", "database.connections", "98 of its 100 connections in use", also="reports holds 90 of them")
def no_connection_left(site):
    site.app("shop", 8001, failing=0.6)
    labels = postgres(site)
    site.gauge("pg_settings_max_connections", labels, 100)
    site.gauge("pg_stat_database_numbackends", labels | {"datname": "store"}, 8, 98)
    site.gauge("pg_stat_activity_count", labels | {"usename": "reports", "state": "idle"}, 0, 90)
    site.log("shop", "ERROR pq: sorry, too many clients already")


@scene("postgres", "database.read_only", "PostgreSQL is read-only")
def a_database_that_refuses_writes(site):
    site.app("shop", 8001, failing=0.3)
    postgres(site)
    site.log("shop", "ERROR org.postgresql.util.PSQLException: cannot execute UPDATE in a read-only transaction")


@scene("shop", "database.credentials", "shop has the wrong credentials for PostgreSQL")
def a_wrong_password_is_the_clients_fault(site):
    site.app("shop", 8001, failing=1)
    postgres(site)
    site.log("shop", 'ERROR pq: password authentication failed for user "shop"')
    site.log("postgresql-15-main", '[91] FATAL:  password authentication failed for user "shop"')


@scene("shop", "database.address", "shop looks for PostgreSQL at 10.0.0.1:5433", also="is up, on port 5432")
def a_wrong_port_is_the_clients_fault(site):
    site.app("shop", 8001, failing=1)
    postgres(site)
    site.log(
        "shop", 'ERROR psycopg.OperationalError: connection to server at "10.0.0.1", port 5433: Connection refused'
    )


@scene("mysql", "database.replication_lag", "the replica at 10.0.0.1:9104 is 5 min behind")
def a_replica_that_lags(site):
    labels = site.exporter("mysql", 9104, "mysql_up")
    site.gauge("mysql_slave_status_seconds_behind_master", labels, 0, 300)
    site.alert("MysqlReplicationLag", **labels)


@scene("redis", "cache.full", "100 MB of 100 MB, and it refuses writes.", step="--bigkeys")
def redis_at_its_limit(site):
    site.app("shop", 8001, failing=0.3)
    labels = redis(site)
    site.gauge("redis_memory_used_bytes", labels, 2e7, 1e8)
    site.gauge("redis_memory_max_bytes", labels, 1e8)
    site.log("shop", "ERROR OOM command not allowed when used memory > 'maxmemory'.")


@scene("memcached", "cache.full", "and it evicts")
def memcached_evicts(site):
    labels = site.exporter("memcached", 9150, "memcached_up")
    site.gauge("memcached_current_bytes", labels, 2e7, 6.3e7)
    site.gauge("memcached_limit_bytes", labels, 6.4e7)
    site.counter("memcached_items_evicted_total", labels, 0, 400)
    site.alert("MemcachedEvictions", **labels)


@scene("memcached", "process.down", "it refuses connections at 10.0.0.1:11211", also="memcached is down")
def a_store_that_only_a_probe_watches(site):
    site.app("shop", 8001)
    site.alert("ProbeFailed", **probe(site, "10.0.0.1:11211", success=0))
    site.log("shop", "WARNING pymemcache: get key=user:4121 from 10.0.0.1:11211: Connection refused")


@scene("nginx", "resource.pool", "nginx has no worker connection left")
def nginx_out_of_connections(site):
    site.alert("NginxDown", **site.exporter("nginx", 9113, "nginx_up", after=0))
    site.log("nginx", "INFO GET / 200", since=-1200, until=FAULT)
    site.log("nginx", "[alert] 7#7: 768 worker_connections are not enough")


@scene("nginx", "routing.address", "nginx calls 10.0.0.1:8010, where nothing is", also="shop is up, on port 8001")
def a_proxy_that_was_pointed_elsewhere(site):
    site.alert("NginxErrors", **site.exporter("nginx", 9113, "nginx_up"))
    site.counter("http_requests_total", site.exporter("shop", 8001) | {"code": "200"}, 20, 0)
    failure = '[error] 7#7: *9 {}, client: 10.9.9.9, server: , upstream: "http://10.0.0.1:{}/"'
    site.log("nginx", failure.format("upstream timed out", 8001), since=-700, until=-700)
    site.log("nginx", failure.format("connect() failed (111: Connection refused)", 8010))


@scene("api", "process.down", "fails the health check of HAProxy on 1 of its 2 servers")
def servers_that_only_haproxy_watches(site):
    labels = site.exporter("haproxy", 8404)
    for server, down in (("api-1", 0), ("api-2", 1)):
        backend = labels | {"proxy": "api", "server": server}
        site.gauge("haproxy_server_current_sessions", backend, 2)
        site.gauge("haproxy_server_status", backend | {"state": "DOWN"}, 0, down)
    site.alert("HAProxyServerDown", **labels, proxy="api", server="api-2")


def backlog(site):
    labels = site.exporter("rabbitmq", 15692)
    site.gauge("rabbitmq_identity_info", labels, 1)
    site.ramp("rabbitmq_queue_messages", labels | {"queue": "mail"}, 0, 2400)
    site.alert("QueueBacklog", **labels, queue="mail")
    return labels | {"queue": "mail"}


@scene("rabbitmq", "queue.backlog", "messages wait in mail", also="nothing consumes them")
def a_queue_with_no_consumer(site):
    site.gauge("rabbitmq_queue_consumers", backlog(site), 1, 0)


@scene("postman", "queue.backlog", "postman runs, but has stopped taking messages.")
def a_consumer_that_is_stuck(site):
    site.gauge("rabbitmq_queue_consumers", backlog(site), 1)
    site.counter("letter_calls_total", site.exporter("postman", 8005), 20, 0)


@scene("postman", "process.down", "postman is down since 03:13:00 UTC. Messages back up in mail.")
def a_consumer_that_died(site):
    site.gauge("rabbitmq_queue_consumers", backlog(site), 1, 0)
    site.app("postman", 8005, up=0)


@scene("mail-worker", "queue.backlog", "mail-worker has logged nothing since", confidence="medium")
def a_queue_in_redis_and_a_worker_with_no_metrics(site):
    labels = redis(site) | {"key": "queue:mail"}
    site.ramp("redis_key_size", labels, 0, 300)
    site.log("mail-worker", "INFO sent", since=-1200, until=FAULT)
    site.alert("MailQueueLong", **labels)


@scene("mail-worker", "process.down", "mail-worker has ended", also="cannot load such file")
def a_worker_with_no_metrics_and_its_last_words(site):
    labels = redis(site) | {"key": "queue:mail"}
    site.ramp("redis_key_size", labels, 0, 300)
    site.log("mail-worker", "INFO sent", since=-1200, until=FAULT - 1)
    dying = "mail.rb:4:in `require': cannot load such file -- pdf (LoadError)\n\tfrom mail.rb:4:in `<main>'"
    site.log("mail-worker", f"INFO sent\n{dying}", until=FAULT)
    site.alert("MailQueueLong", **labels)


@scene("shop", "code.errors", "violates foreign key", confidence="medium")
def a_databases_complaint_to_a_service_that_has_not_changed(site):
    site.app("shop", 8001, failing=0.3)
    postgres(site)
    site.log("shop", 'ERROR pq: insert on table "orders" violates foreign key constraint "orders_user"')


@scene("kafka", "queue.backlog", "messages wait in orders for billing")
def kafka_lag(site):
    labels = site.exporter("kafka", 9308)
    site.gauge("kafka_brokers", labels, 3)
    group = {"consumergroup": "billing", "topic": "orders"}
    for partition in "01":
        site.ramp("kafka_consumergroup_lag", labels | group | {"partition": partition}, 5, 9000)
    site.alert("KafkaConsumerLag", **labels, **group)


@scene("shop", "resource.memory", "The heap of shop stays 97% full", also="of its time collecting garbage")
def a_jvm_that_only_collects(site):
    site.app("shop", 8001, seconds=2, cores=2)
    labels = {"job": "shop", "instance": "10.0.0.1:8001"}
    site.gauge("jvm_memory_used_bytes", labels | {"area": "heap"}, 4e8, 9.7e8)
    site.gauge("jvm_memory_max_bytes", labels | {"area": "heap"}, 1e9)
    site.counter("jvm_gc_pause_seconds_sum", labels, 0.01, 0.7)
    site.alert("Slow", LATENCY, job="shop")


@scene("shop", "resource.pool", "goroutines, up from 40")
def goroutines_that_pile_up(site):
    site.app("shop", 8001)
    site.ramp("go_goroutines", {"job": "shop", "instance": "10.0.0.1:8001"}, 40, 20_000)
    site.alert("TooManyGoroutines", job="shop")


@scene("shop.test", "certificate.expiring", "expires in 3 days, on 2026-03-05 03:15 UTC.")
def a_certificate_that_will_expire(site):
    labels = probe(site, "https://shop.test")
    site.gauge("probe_ssl_earliest_cert_expiry", labels, NOW + 3 * DAY)
    site.alert("CertificateExpires", 'probe_ssl_earliest_cert_expiry{{env="{env}"}} - time() < 604800', **labels)


@scene("shop.test", "certificate.invalid", "expired 2 min ago")
def a_certificate_that_has_expired(site):
    labels = probe(site, "https://shop.test", success=0)
    site.gauge("probe_ssl_earliest_cert_expiry", labels, NOW + FAULT, None)
    site.alert("ProbeFailed", 'probe_success{{env="{env}"}} == 0', **labels)


@scene(None, None, "Nothing got worse. Latency is 2", also="the rule's threshold is 10 ms", step="threshold")
def a_tight_threshold_beside_a_deploy_and_a_broken_bystander(site):
    site.app("shop", 8001)
    site.app("ads", 8003, failing=0.9)
    site.log("ads", "ERROR KeyError: 'banner'")
    site.deploy("shop", "release 42", FAULT)
    site.alert("Slow", LATENCY, job="shop")


@scene(None, None, "shop copes: its errors and latency are as before.")
def a_sale(site):
    labels = site.exporter("shop", 8001)
    site.counter("http_requests_total", labels | {"code": "200"}, 20, 70)
    site.counter("process_cpu_seconds_total", labels, 0.1, 0.4)
    site.histogram("http_request_duration_seconds", labels, 0.02)
    site.alert("HighTraffic", 'sum by (job) (rate(http_requests_total{{env="{env}"}}[1m])) > 50', job="shop")


@scene(None, None, "I can't tell what is wrong.", step="Check whether users", confidence="low")
def nothing_to_go_by(site):
    site.exporter("shop", 8001)
    site.alert("SomethingOdd", job="shop")


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with scene.served(tmp_path_factory.mktemp("prometheus")) as url:
        yield url


@pytest.mark.parametrize("name", scene)
async def test_the_fault_is_named(name, url, tmp_path):
    site, culprit, kind, words, more = scene[name]
    diagnosis = await site.ask(Diagnoser.diagnose, url, tmp_path)
    blamed = [(each.service, each.fault and each.fault.kind) for each in diagnosis.suspects[:1]]
    assert blamed == ([(culprit, kind)] if culprit else []), diagnosis.headline
    assert words in diagnosis.headline
    assert more.get("also", "") in diagnosis.headline
    assert more.get("step", "") in diagnosis.steps[0]
    assert diagnosis.confidence == more.get("confidence", "high" if culprit else "medium"), diagnosis.headline
    assert [gap for gap in diagnosis.not_checked if "no source is set up" not in gap] == []


@pytest.mark.parametrize("name", scene)
async def test_observations_survive_json_and_are_explained_in_chinese_too(name, url, tmp_path):
    seen, adapter = await scene[name][0].ask(Diagnoser.observe, url, tmp_path), TypeAdapter(Observations)
    said = headline(explain(adapter.validate_json(adapter.dump_json(seen))))
    assert said == headline(explain(seen))
    assert said.zh.endswith("。")
    assert sorted(re.findall(r"\d{2,}", said.zh)) == sorted(re.findall(r"\d{2,}", said.en))


async def test_nothing_is_said_to_be_well_of_a_subject_that_was_read_in_part(url, tmp_path):
    seen = await scene["a_sale"][0].ask(Diagnoser.observe, url, tmp_path)
    assert headline(explain(replace(seen, unread={"ads"}))).en.startswith("Nothing got worse.")
    assert headline(explain(replace(seen, unread={"shop"}))).en.startswith("I can't tell what is wrong.")

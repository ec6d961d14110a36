"""Debian's servers, each with its usual port, data folder and log file."""

import shutil
import socket
from pathlib import Path

import psycopg
import pymysql

from benchmarks.lab.host import SETTINGS, Host, Program, call

POSTGRES_PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin"), default=Path("/usr/lib/postgresql/15/bin"))
HAPROXY_SOCKET = "/run/haproxy.sock"


def nginx(host: Host, server: str, upstreams: str = "") -> None:
    host.empty("/var/lib/nginx")
    settings = f"""
        user www-data; worker_processes 1; daemon off; pid /run/nginx.pid;
        error_log {host.log("nginx/error.log")};
        events {{ worker_connections 768; }}
        http {{
            access_log {host.log("nginx/access.log")};
            {upstreams}
            server {{ listen 127.0.0.1:80; {server} }}
            server {{ listen 127.0.0.1:8080; access_log off; location /stub_status {{ stub_status; }} }}
        }}"""
    command = ["nginx", "-c", host.write("nginx.conf", settings)]
    host.run("nginx", Program(command, host.console("nginx"), ("127.0.0.1", 80)))


def haproxy(host: Host, name: str, proxies: str) -> None:
    syslog = f"""
        module(load="imuxsock" SysSock.Name="/run/syslog.sock")
        :programname, startswith, "haproxy" {host.log("haproxy.log")}
        """
    command = ["rsyslogd", "-n", "-i", "/run/rsyslogd.pid", "-f", host.write("rsyslog.conf", syslog)]
    host.run("rsyslog", Program(command, host.console("rsyslog")))
    host.await_start("rsyslog", Path("/run/syslog.sock").exists)
    settings = f"""
        global
            log /run/syslog.sock local0
            stats socket {HAPROXY_SOCKET} level admin
            maxconn 1000
            nbthread 1
        defaults
            log global
            mode http
            option httplog
            option dontlognull
            timeout connect 5000
            timeout client 50000
            timeout server 50000
        frontend stats
            bind {name}:8404
            no log
            http-request use-service prometheus-exporter if {{ path /metrics }}
        {proxies}\n"""
    command = ["haproxy", "-db", "-f", host.write("haproxy.cfg", settings)]
    host.run("haproxy", Program(command, host.console("haproxy"), (name, 8404)))


def tell_haproxy(command: str) -> str:
    with socket.socket(socket.AF_UNIX) as admin:
        admin.settimeout(10)
        admin.connect(HAPROXY_SOCKET)
        admin.sendall(f"{command}\n".encode())
        return admin.makefile().read(10_000)


def redis(host: Host) -> None:
    host.empty("/var/lib/redis", "redis")
    settings = f"""
        bind 127.0.0.1
        dir /var/lib/redis
        logfile {host.log("redis/redis-server.log", "redis")}
        maxmemory 32mb
        maxmemory-policy noeviction
        """
    command = ["redis-server", host.write("redis.conf", settings)]
    host.run("redis", Program(command, host.console("redis"), ("127.0.0.1", 6379), user="redis"))


def memcached(host: Host, name: str) -> None:
    command = ["memcached", "-m", "64", "-p", "11211", "-u", "memcache", "-l", name]
    host.run("memcached", Program(command, host.log("memcached.log"), (name, 11211)))


def postgres(host: Host, database: str, schema: str, roles: list[str]) -> None:
    version = POSTGRES_PROGRAMS.parent.name
    data = Path(f"/var/lib/postgresql/{version}/main")
    for folder in ("/var/lib/postgresql", "/run/postgresql"):
        host.empty(folder, "postgres")
    options = ["--auth-local=trust", "--auth-host=scram-sha-256", "--locale=C.UTF-8", "--no-sync"]
    call(POSTGRES_PROGRAMS / "initdb", "-D", data, *options, user="postgres")
    with (data / "postgresql.conf").open("a") as settings:
        settings.write(f"""
            listen_addresses = '127.0.0.1'
            cluster_name = '{version}/main'
            log_line_prefix = '%m [%p] %q%u@%d '
            log_lock_waits = on
            log_min_duration_statement = 500
            max_connections = 50
            max_parallel_workers_per_gather = 0
            jit = off
            """)
    log = host.log(f"postgresql/postgresql-{version}-main.log")
    host.run("postgres", Program([POSTGRES_PROGRAMS / "postgres", "-D", data], log, user="postgres"))
    host.await_start("postgres", lambda: "ready to accept connections" in log.read_text())
    with postgres_admin("postgres") as admin:
        admin.execute(f"CREATE DATABASE {database}")
        for role in ["monitor", *roles]:
            admin.execute(f"CREATE ROLE {role} LOGIN PASSWORD '{password(role)}'")
        admin.execute("GRANT pg_monitor TO monitor")
    with postgres_admin(database) as admin:
        admin.execute("SET log_min_duration_statement = -1")
        admin.execute(schema)
        admin.execute("VACUUM ANALYZE")


def postgres_admin(database: str) -> psycopg.Connection:
    return psycopg.connect(
        host="/run/postgresql", user="postgres", dbname=database, application_name="psql", autocommit=True
    )


def mariadb(host: Host, name: str, database: str, schema: str, users: list[str]) -> None:
    for folder in ("/var/lib/mysql", "/run/mysqld"):
        host.empty(folder, "mysql")
    settings = f"""[mysqld]
        user = mysql
        datadir = /var/lib/mysql
        tmpdir = /run/mysqld
        socket = /run/mysqld/mysqld.sock
        bind-address = {name}
        log_error = {host.log("mysql/error.log", "mysql")}
        character-set-server = utf8mb4
        innodb_buffer_pool_size = 32M
        innodb_log_file_size = 8M
        innodb_lock_wait_timeout = 3
        """
    defaults = f"--defaults-file={host.write('my.cnf', settings)}"
    call("mariadb-install-db", defaults, "--auth-root-authentication-method=normal", "--skip-test-db")
    host.run("mariadb", Program(["mariadbd", defaults], host.console("mariadb"), (name, 3306)))
    with mariadb_admin() as admin, admin.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {database}")
        cursor.execute(f"USE {database}")
        for user in ["monitor", *users]:
            cursor.execute(f"CREATE USER {user} IDENTIFIED BY '{password(user)}'")
        cursor.execute("GRANT PROCESS, REPLICATION CLIENT, SLAVE MONITOR, SELECT ON *.* TO monitor")
        for user in users:
            cursor.execute(f"GRANT ALL ON {database}.* TO {user}")
        for statement in filter(str.strip, schema.split(";")):
            cursor.execute(statement)


def mariadb_admin() -> pymysql.Connection:
    return pymysql.connect(unix_socket="/run/mysqld/mysqld.sock", user="root", autocommit=True, read_timeout=60)


def rabbitmq(host: Host, name: str, user: str) -> None:
    host.empty("/var/lib/rabbitmq", "rabbitmq")
    node, address = f"rabbit@{name.partition('.')[0]}", socket.gethostbyname(name)
    shutil.chown(host.log(f"rabbitmq/{node}.log", "rabbitmq").parent, "rabbitmq")
    host.write(
        "rabbitmq.conf",
        f"listeners.tcp.1 = {address}:5672\nprometheus.tcp.ip = {address}\n"
        f"prometheus.return_per_object_metrics = true\ncollect_statistics_interval = 2000\n"
        f"default_user = {user}\ndefault_pass = {password(user)}\n",
    )
    environment = {
        "HOME": "/var/lib/rabbitmq",
        "RABBITMQ_NODENAME": node,
        "RABBITMQ_CONFIG_FILE": str(SETTINGS / "rabbitmq.conf"),
        "RABBITMQ_ENABLED_PLUGINS_FILE": str(host.write("enabled_plugins", "[rabbitmq_prometheus].\n")),
        "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "+S 1:1 +sbwt none +sbwtdcpu none +sbwtdio none",
    }
    command = ["/usr/lib/rabbitmq/bin/rabbitmq-server"]
    host.run("rabbitmq", Program(command, host.console("rabbitmq"), (name, 5672), "rabbitmq", environment))


def password(user: str) -> str:
    return f"{user}-secret"

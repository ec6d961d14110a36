"""Words that say what sort of thing a name is of, and not whose. The diagnosis reads them, so they are not replaced."""

_PROGRAMS = """
alertmanager alloy amqp apache blackbox cadvisor calico cassandra catalina cilium containerd coredns django docker
elasticsearch envoy etcd flannel flask fpm grafana grpc gunicorn haproxy helm http https innodb istio istiod jaeger java
jdbc jvm kafka keydb kube kubelet kubernetes linux loki mariadb mariadbd memcache memcached mimir mongo mongod mongodb
mysql mysqld nacos nats nginx openresty opentelemetry otel percona pgbouncer php postgres postgresql prometheus psql
puma python rabbit rabbitmq rails redis rsyslog ruby spring sql ssl syslog systemd tcp thanos tls tmpfs tomcat udp
unicorn uvicorn uwsgi valkey xfs zookeeper
"""
_PARTS = """
access account address admin agent alert alerts all amd api app application apps arch arm auth backend background backup
batch beta bin block boot broker cache caches cert certificate certs changes client clients cluster com command
component conf config configmap connection connections console consumer consumers container containers control
controller core cpu cron cronjob daemon daemonset data database databases debug default deploy deployment dev
development device disk dns edge endpoint endpoints env etc event events exchange exporter ext external file files
filesystem follower frontend gateway group hash headless health healthz heap home host hostname image index ingress init
instance internal job jobs json kern kernel key keys label latest leader level lib limit list live liveness load local
localhost lock locks log logs loop main managed manager map master memory message messages metric metrics mnt mode mount
name namespace net network node nodes oom operator opt org out path plane pod pods policy pool port postmaster primary
private probe process prod production properties proxy public pvc query queue queues quota read readiness ready region
registry release replica replicas replicaset replication request requests resource revision role root route routes run
scheduler secret secrets server servers service services session sessions severity sidecar slave socket source srv
staging standard startup state statefulset status stderr stdout storage store svc sys system table target template test
time tmp token topic topology transaction type upstream url user users usr var version volume web worker workers write
writer www yaml yml zone
"""
_STATES = """
active and available backlog bad blocked busy bytes closed code count critical delete denied down duration err error
errors exception failed failure false fatal for found free from full get high idle info insert invalid latency low max
min missing new none not null off old only open page pending post put rate redacted refused running seconds select size
sleep slow success sum the timeout too total true unknown update used wait waiting warn warning with
"""

COMMON_WORDS = frozenset(f"{_PROGRAMS} {_PARTS} {_STATES}".split())

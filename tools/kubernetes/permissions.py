"""Asks the API server whether the account may do what is configured, and no more."""

from engine.language import Phrase
from tools.health import Check
from tools.kubernetes import kinds
from tools.kubernetes.api import Api, together
from tools.kubernetes.kinds import Kind

Permission = tuple[str, Kind, str]  # verb, kind, subresource

_SECRET = Kind("secret", "/api/v1", "secrets")
_READ_KINDS = (*kinds.INSPECTED, kinds.REPLICA_SET, kinds.CONTROLLER_REVISION)
_TO_READ = [*(("list", kind, "") for kind in _READ_KINDS if kind.namespaced), ("get", kinds.POD, "log")]
_DIAGNOSED = (kinds.SERVICE, kinds.INGRESS, kinds.NETWORK_POLICY, kinds.QUOTA, kinds.SERVICE_ACCOUNT)
_TO_DIAGNOSE = [("list", kind, "") for kind in _DIAGNOSED]
_TO_DIAGNOSE_ALL = [("list", kind, "") for kind in (kinds.NODE, kinds.VOLUME, kinds.STORAGE_CLASS)]
_TO_ACT = {
    "restart": [("patch", kind, "") for kind in kinds.WORKLOADS],
    "rollback": [("patch", kind, "") for kind in kinds.WORKLOADS],
    "scale": [("patch", kind, "scale") for kind in (kinds.DEPLOYMENT, kinds.STATEFUL_SET)],
}

EVERYWHERE = Phrase("all namespaces", "所有命名空间")
DENIED = Phrase("{what} in {where}", "{what}（范围：{where}）")
READS = Phrase("{server}, {where}", "{server}，可读取：{where}")
CANNOT_READ = Phrase("{server}, but it may not {denied}", "{server}，但无权 {denied}")
LET_IT_READ = Phrase(
    "Apply deploy/kubernetes/rbac.yaml, or list under `namespaces` those that it may read.",
    "请应用 deploy/kubernetes/rbac.yaml，或在 `namespaces` 下列出它可以读取的命名空间。",
)
CANNOT_ACT = Phrase("{action} is enabled, but it may not {denied}", "已启用 {action}，但无权 {denied}")
LET_IT_ACT = Phrase(
    "Apply deploy/kubernetes/rbac-actions.yaml in each namespace, and list those under the action.",
    "请在每个命名空间应用 deploy/kubernetes/rbac-actions.yaml，并在该操作下列出这些命名空间。",
)
READS_SECRETS = Phrase("the account may read Secrets", "该账号有权读取 Secret")
SAFER_ROLE = Phrase(
    "It never does, but the role in deploy/kubernetes/rbac.yaml is safer.",
    "它不会去读，但 deploy/kubernetes/rbac.yaml 中的角色更安全。",
)
MISSES_FAULTS = Phrase("some faults cannot be found, since it may not {denied}", "有些故障无法发现，因为无权 {denied}")
APPLY_AGAIN = Phrase(
    "Grant these by applying deploy/kubernetes/rbac.yaml again.",
    "重新应用 deploy/kubernetes/rbac.yaml 即可授予这些权限。",
)
MISSES_CALLS = Phrase(
    "calls and routes may be missed, since it may not {denied}", "可能漏掉调用关系和路由，因为无权 {denied}"
)
GRANT_CONFIG_MAPS = Phrase(
    "Grant it as deploy/kubernetes/rbac.yaml does, or set `config_maps: false` to do without.",
    "请参照 deploy/kubernetes/rbac.yaml 授权，或设置 `config_maps: false` 不再读取。",
)


async def check_permissions(api: Api, server: str) -> list[Check]:
    scopes = api.scopes(None)
    if denied := await _denied(api, _TO_READ, scopes):
        checks = [Check(api.name, "failed", CANNOT_READ.both(server=server, denied=denied), LET_IT_READ.both())]
    else:
        where = ", ".join(api.config.namespaces) or EVERYWHERE.both()
        checks = [Check(api.name, "ok", READS.both(server=server, where=where))]
        checks += await _check_diagnosis(api, scopes)
    for name, action in api.config.actions:
        if action and (denied := await _denied(api, _TO_ACT[name], action.namespaces or scopes)):
            checks.append(Check(api.name, "failed", CANNOT_ACT.both(action=name, denied=denied), LET_IT_ACT.both()))
    if any(await together(*(_may(api, ("get", _SECRET, ""), scope) for scope in scopes))):
        checks.append(Check(api.name, "warning", READS_SECRETS.both(), SAFER_ROLE.both()))
    return checks


async def _check_diagnosis(api: Api, scopes: list[str | None]) -> list[Check]:
    """Only warnings: without these a diagnosis goes by events, and says what it could not check."""
    checks = []
    if denied := await _denied(api, _TO_DIAGNOSE + ([] if api.config.namespaces else _TO_DIAGNOSE_ALL), scopes, most=8):
        checks.append(Check(api.name, "warning", MISSES_FAULTS.both(denied=denied), APPLY_AGAIN.both()))
    if api.config.config_maps and (denied := await _denied(api, [("get", kinds.CONFIG_MAP, "")], scopes)):
        checks.append(Check(api.name, "warning", MISSES_CALLS.both(denied=denied), GRANT_CONFIG_MAPS.both()))
    return checks


async def _denied(api: Api, needed: list[Permission], scopes: list[str | None], most: int = 4) -> str:
    """What is missing in the first namespace where anything is."""
    for scope in scopes:
        answers = await together(*(_may(api, permission, scope) for permission in needed))
        denied = [permission for permission, allowed in zip(needed, answers, strict=True) if not allowed]
        if missing := [f"{verb} {kind.plural}/{part}".rstrip("/") for verb, kind, part in denied]:
            shown = ", ".join(missing[:most]) + ", …" * (len(missing) > most)
            return DENIED.both(what=shown, where=scope or EVERYWHERE.both())
    return ""


async def _may(api: Api, permission: Permission, namespace: str | None) -> bool:
    verb, kind, subresource = permission
    group = kind.api.split("/")[2] if kind.api.startswith("/apis/") else ""
    asked = {"verb": verb, "group": group, "resource": kind.plural, "subresource": subresource, "namespace": namespace}
    path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
    return bool((await api.request("POST", path, body={"spec": {"resourceAttributes": asked}}))["status"]["allowed"])

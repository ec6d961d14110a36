"""Asks the API server whether the account may do what is configured, and no more."""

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


async def check_permissions(api: Api, server: str) -> list[Check]:
    scopes = api.scopes(None)
    if denied := await _denied(api, _TO_READ, scopes):
        remedy = "Apply deploy/kubernetes/rbac.yaml, or list under `namespaces` those that it may read."
        checks = [Check(api.name, "failed", f"{server}, but it may not {denied}", remedy)]
    else:
        checks = [Check(api.name, "ok", f"{server}, {', '.join(api.config.namespaces) or 'all namespaces'}")]
        checks += await _check_diagnosis(api, scopes)
    for name, action in api.config.actions:
        if action and (denied := await _denied(api, _TO_ACT[name], action.namespaces or scopes)):
            remedy = "Apply deploy/kubernetes/rbac-actions.yaml in each namespace, and list those under the action."
            checks.append(Check(api.name, "failed", f"{name} is enabled, but it may not {denied}", remedy))
    if any(await together(*(_may(api, ("get", _SECRET, ""), scope) for scope in scopes))):
        remedy = "It never does, but the role in deploy/kubernetes/rbac.yaml is safer."
        checks.append(Check(api.name, "warning", "the account may read Secrets", remedy))
    return checks


async def _check_diagnosis(api: Api, scopes: list[str | None]) -> list[Check]:
    """Only warnings: without these a diagnosis goes by events, and says what it could not check."""
    checks = []
    if denied := await _denied(api, _TO_DIAGNOSE + ([] if api.config.namespaces else _TO_DIAGNOSE_ALL), scopes, most=8):
        remedy = "Grant these by applying deploy/kubernetes/rbac.yaml again."
        checks.append(Check(api.name, "warning", f"some faults cannot be found, since it may not {denied}", remedy))
    if api.config.config_maps and (denied := await _denied(api, [("get", kinds.CONFIG_MAP, "")], scopes)):
        remedy = "Grant it as deploy/kubernetes/rbac.yaml does, or set `config_maps: false` to do without."
        checks.append(Check(api.name, "warning", f"calls and routes may be missed, since it may not {denied}", remedy))
    return checks


async def _denied(api: Api, needed: list[Permission], scopes: list[str | None], most: int = 4) -> str:
    """What is missing in the first namespace where anything is."""
    for scope in scopes:
        answers = await together(*(_may(api, permission, scope) for permission in needed))
        denied = [permission for permission, allowed in zip(needed, answers, strict=True) if not allowed]
        if missing := [f"{verb} {kind.plural}/{part}".rstrip("/") for verb, kind, part in denied]:
            return f"{', '.join(missing[:most])}{', …' * (len(missing) > most)} in {scope or 'all namespaces'}"
    return ""


async def _may(api: Api, permission: Permission, namespace: str | None) -> bool:
    verb, kind, subresource = permission
    group = kind.api.split("/")[2] if kind.api.startswith("/apis/") else ""
    asked = {"verb": verb, "group": group, "resource": kind.plural, "subresource": subresource, "namespace": namespace}
    path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
    return bool((await api.request("POST", path, body={"spec": {"resourceAttributes": asked}}))["status"]["allowed"])

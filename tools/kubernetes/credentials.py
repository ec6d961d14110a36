"""Finds the API server and logs in, in any of the ways that a kubeconfig or a pod's service account allows."""

import asyncio
import os
import ssl
from dataclasses import dataclass
from pathlib import Path

import yaml

from engine.language import Phrase
from engine.result import ToolError
from engine.text import clip, one_line
from tools.kubernetes.config import KubernetesConfig

NO_KUBECONFIG = Phrase("the kubeconfig {path} does not exist", "kubeconfig 文件 {path} 不存在")
USUAL_PLACES = Phrase("~/.kube/config or a service account", "~/.kube/config 或 ServiceAccount")
NO_LOGIN = Phrase("cannot log in with {source}: {cause}", "无法用 {source} 登录：{cause}")
BAD_YAML = Phrase("line {line} is not valid YAML", "第 {line} 行不是有效的 YAML")
LACKS = Phrase("it lacks {key}", "其中缺少 {key}")
NOT_A_KUBECONFIG = Phrase("it is empty, or not a kubeconfig", "文件为空，或不是 kubeconfig")


@dataclass(frozen=True)
class Credentials:
    server: str
    token: str | None
    tls: ssl.SSLContext | bool
    tls_name: str | None
    proxy: str | None


def load_credentials(config: KubernetesConfig) -> Credentials:
    """Blocks: it imports kr8s, reads files and may run a cloud's login helper."""
    kubeconfig = config.kubeconfig and config.kubeconfig.expanduser()
    if kubeconfig and not kubeconfig.is_file():
        raise ToolError(NO_KUBECONFIG.both(path=kubeconfig), "ERR_UNAVAILABLE")
    try:
        return asyncio.run(asyncio.wait_for(_load(kubeconfig, config.context), config.timeout))
    except TimeoutError:
        raise
    except Exception as error:  # kr8s lets through whatever a malformed file or a failed helper raises
        source = kubeconfig or os.environ.get("KUBECONFIG") or USUAL_PLACES.both()
        raise ToolError(NO_LOGIN.both(source=source, cause=_cause(error)), "ERR_UNAVAILABLE") from None


def _cause(error: Exception) -> str:
    match error:
        case yaml.MarkedYAMLError(problem_mark=yaml.Mark(line=line)):  # its own words quote the line, perhaps a token
            return BAD_YAML.both(line=line + 1)
        case KeyError():
            return LACKS.both(key=error)
        case TypeError() | AttributeError():
            return NOT_A_KUBECONFIG.both()
    return clip(one_line(str(error)), 300)


async def _load(kubeconfig: Path | None, context: str | None) -> Credentials:
    # Only kr8s's login is used. Its client answers a 403 by closing the connection that other requests share.
    from kr8s._auth import KubeAuth

    # Where a cluster is named, the one that we happen to run in must never stand in for it.
    auth = await KubeAuth(kubeconfig, context=context, serviceaccount="" if kubeconfig or context else None)
    try:
        tls = await auth.ssl_context()
    finally:
        copies = {
            "client-key-data": auth.client_key_file,
            "client-certificate-data": auth.client_cert_file,
            "certificate-authority-data": auth.server_ca_file,
        }
        _remove([path for key, path in copies.items() if path and key in auth._user | auth._cluster])
    return Credentials(
        auth.server.rstrip("/"), auth.token and auth.token.strip(), tls, auth.tls_server_name, auth.proxy
    )


def _remove(paths: list[str | os.PathLike[str]]) -> None:
    """kr8s copies a kubeconfig's inline keys to temporary files, and would leave them there."""
    for path in paths:
        Path(path).unlink()

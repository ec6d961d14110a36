"""Writes the plain manifests in deploy/kubernetes from the chart: `uv run python deploy/helm/generate.py [HELM]`."""

import json
import re
import subprocess
import sys
from pathlib import Path

CHART = Path(__file__).parent / "pulseagent"
PLAIN = Path(__file__).parents[1] / "kubernetes"

ANYWHERE = "named-by-kubectl"
VALUES = {
    "kubePrometheusStack": {"enabled": False},
    "actions": {name: {"approvers": ["web"], "namespaces": [ANYWHERE]} for name in ("restart", "scale", "rollback")},
}

NOTICE = "# Written by deploy/helm/generate.py from the chart.\n"
ABOUT_READING = """\
# All that PulseAgent needs to read a cluster. It grants no Secrets, no exec and no writes.
# To keep it to some namespaces, replace the ClusterRoleBinding with a RoleBinding in each: see docs/kubernetes.md.
"""
ABOUT_ACTING = """\
# What the built-in actions need on top of rbac.yaml. Apply it once for each namespace where they may act:
#
#   kubectl apply -n shop -f deploy/kubernetes/rbac-actions.yaml
#
# Whoever may patch a workload may make it run anything, so this is never granted across the cluster.
"""
NAMESPACE = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: pulseagent\n"

# Kustomize restarts the bot by renaming its ConfigMap, and kubectl is told the namespace of the actions.
ONLY_FOR_HELM = re.compile(
    rf" +annotations:\n +(checksum/config|helm\.sh/resource-policy): .*\n| +namespace: {ANYWHERE}\n"
)


def manifests(helm: str) -> dict[str, str]:
    command = [helm, "template", "pulseagent", str(CHART), "--namespace=pulseagent", "--values=-"]
    rendered = subprocess.run(command, input=json.dumps(VALUES), stdout=subprocess.PIPE, text=True, check=True).stdout
    objects = re.findall(r"^# Source: \S+/(\S+)\.yaml\n(.*?)(?=^---$|\Z)", rendered, re.MULTILINE | re.DOTALL)

    def of(*templates: str) -> list[str]:
        return [ONLY_FOR_HELM.sub("", text.strip() + "\n") for name, text in objects if name in templates]

    return {
        "rbac.yaml": NOTICE + ABOUT_READING + "---\n".join([NAMESPACE, *of("account", "role-read")]),
        "rbac-actions.yaml": NOTICE + ABOUT_ACTING + "---\n".join(of("role-act")),
        "bot.yaml": NOTICE + "---\n".join([*of("claim"), *of("deployment"), *of("service")]),
    }


if __name__ == "__main__":
    for name, text in manifests(sys.argv[1] if sys.argv[1:] else "helm").items():
        (PLAIN / name).write_text(text)

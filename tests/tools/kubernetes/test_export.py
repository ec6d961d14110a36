"""A cluster's incident as a file: of its settings only names, hosts and ports, and yet the same report."""

import json

from bot.triage.replay.reading import parsed
from bot.triage.replay.replaying import replay
from tests.bot.harness import alert, running_bot
from tests.bot.replay.files import assert_replays, exported, stored
from tests.tools.kubernetes.shop import crashed, env


async def test_no_value_of_an_environment_or_a_config_map_is_kept(shop, plane):
    settings = {"SIGNING": "hush-in-a-map", "app.yaml": "pepper: hush-in-a-file\nledger: http://u:hush-url@ledger:81/x"}
    shop.create("v1", "ConfigMap", "tillpoint", data=settings)
    await shop.serve("ledger")
    shop.workload(
        "tillpoint",
        {"volumes": [{"name": "files", "configMap": {"name": "tillpoint"}}]},
        env=env(LEDGER_URL="http://till:hush-in-a-url@ledger:81/hush-path", SALT="hush-in-a-value", PAIR="hush:4711"),
        envFrom=[{"configMapRef": {"name": "tillpoint"}}],
        args=["--pepper", "hush-in-an-argument"],
    )
    shop.service("tillpoint")
    said = "ERROR dial tcp ledger:81: connection refused, password=hush-in-a-log"
    await shop.report("tillpoint", crashed(), says=said, event=("BackOff", "restarting, token=hush-in-an-event"))
    labelled = {"metadata": {"labels": {"api-key": "hush-in-a-label"}}}
    plane.ask("PATCH", f"/api/v1/namespaces/{shop.namespace}", labelled)
    source = {"type": "kubernetes", "kubeconfig": str(shop.cluster.config.kubeconfig)}
    async with running_bot({"sources": {"prod": source}}) as bot:
        await bot.post(alert("Degraded", service="tillpoint", namespace=shop.namespace))
        report, content = (await bot.incident()).report, await exported(bot)
        copy, renamed = await stored(bot), await exported(bot, replace_names=True)
    # The control plane is shared, and later tests look for planted secrets of their own.
    plane.ask("PATCH", f"/api/v1/namespaces/{shop.namespace}", {"metadata": {"labels": {"api-key": None}}})

    assert (report.service, report.kind) == ("tillpoint", "routing.address")
    assert b"hush" not in content + copy + renamed
    assert b'"setting":"LEDGER_URL","host":"ledger","port":81' in copy
    await assert_replays(content, report)
    assert b"tillpoint" not in renamed
    assert b"ledger" not in renamed.lower()
    again = await replay(parsed(renamed))
    assert (again.kind, again.summary) == (report.kind, json.loads(renamed)["report"]["summary"])

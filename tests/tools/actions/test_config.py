import re
from datetime import timedelta

import pytest
from pydantic import ValidationError

from engine.scratch import scratch_context
from tests.support import ROOT
from tests.tools.actions.declaring import declare, load, propose, refusal
from tools.actions.tools import action_tools


def action(keys):
    return load(f"act: {{description: Act, approvers: U1, {keys}}}")["act"]


X = "parameters: {x: {choices: [a, b]}}"
USING_X = 'command: [run, "{x}"]'


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("risk: none", "exactly one of command, http, mcp and silence"),
        ("command: [run], silence: {}", "exactly one of"),
        ("command: [run], approvers: []", "list who may approve it"),
        ("command: systemctl restart cart", "write it as a list"),
        (f"command: [run, {{x}}], {X}", "put them in quotes"),
        (f'command: [run, "{{y}}"], {X}', "unknown placeholder {y}; the parameters are: x"),
        (f'command: [run, "{{{{ x }}}}"], {X}', "the parameter x is never used"),
        (f'command: ["/bin/{{x}}"], {X}', "the program cannot be a placeholder"),
        (f'command: [run, "--{{x}}"], {X}', "a value would name a flag"),
        (f'{USING_X}, env: {{A: "{{x}}"}}, {X}', "cannot hold a placeholder"),
        (f'http: {{url: "https://{{x}}.example.com/"}}, {X}', "a fixed host"),
        (f'http: {{url: "https://example.com{{x}}"}}, {X}', "a fixed host"),
        ("http: {url: example.com/restart}", "must start with http"),
        (f'http: {{url: "http://h/", headers: {{"{{x}}": a}}}}, {X}', "cannot be a header's name"),
        (f'http: {{url: "http://h/", body: "a={{x}}"}}, {X}', "write the body as a mapping"),
        (f"{USING_X}, parameters: {{x: {{}}}}", "give one of: choices"),
        (f"{USING_X}, parameters: {{x: {{choices: [a], pattern: a}}}}", "give one of: choices"),
        (f"{USING_X}, parameters: {{x: {{minimum: 0}}}}", "both a minimum and a maximum"),
        (f"{USING_X}, parameters: {{x: {{minimum: 3, maximum: 2}}}}", "the minimum the lower"),
        (f"{USING_X}, parameters: {{x: {{pattern: '[a'}}}}", "the pattern cannot be used: unclosed character class"),
        (f"{USING_X}, parameters: {{x: {{choices: [a], default: b}}}}", "the default is not allowed"),
        ('command: [run, "{json}"], parameters: {json: {choices: [a]}}', "cannot name a parameter"),
        (f"silence: {{}}, {X}", "a silence takes no parameters"),
        ("silence: {max_duration: 30}", "not a duration such as 90s"),
        (f"{USING_X}, {X}, when: {{alert: A}}", "when.arguments lacks x"),
        ("command: [run], when: {fault: process.dead}", "'process.dead' is no kind of fault; did you mean process."),
        ("command: [run], when: {fault: [code.*, zzz]}", "'zzz' is no kind of fault; the families are cache.*"),
        (f"{USING_X}, {X}, when: {{arguments: {{x: a, y: b}}}}", "has y, which is not a parameter"),
        (f"{USING_X}, {X}, when: {{arguments: {{x: c}}}}", "when.arguments.x: Input should be 'a' or 'b'"),
        (f'{USING_X}, {X}, when: {{arguments: {{x: "{{service}}"}}}}', "unknown placeholder {service}"),
        ("command: [run], undo_action: nothing", "nothing, is not another action"),
    ],
)
def test_a_mistake_fails_at_load_and_says_why(keys, message):
    with pytest.raises(ValidationError) as caught:
        action(keys)
    assert message in caught.value.errors()[0]["msg"]


def test_an_undo_action_must_take_the_same_arguments():
    with pytest.raises(ValidationError, match="back cannot undo it with the same arguments: the call has x"):
        load(f"""
            act: {{description: Act, approvers: U1, {USING_X}, {X}, undo_action: back}}
            back: {{description: Back, approvers: U1, command: [back]}}
        """)


def test_values_are_read_as_people_type_them():
    read = action("command: [sleep, 5], timeout: 2m, auto_approve: [{alert: A, at_most: 2, per: 1 day}]")
    assert (read.command, read.timeout, read.approvers) == (["sleep", "5"], 120, ["U1"])
    assert read.auto_approve[0].per == timedelta(days=1)


@pytest.mark.parametrize(
    ("change", "suspect", "expected"),
    [
        ({}, "cart", {"service": "cart", "shard": 7}),
        ({"alertname": "Other"}, "cart", None),
        ({"env": "staging"}, "cart", None),
        ({"shard": "99"}, "cart", None),
        ({"shard": None}, "cart", None),
        ({}, "mail", None),
        ({}, "database", None),
        ({}, None, None),
    ],
)
def test_an_action_is_tied_to_an_alert_only_with_allowed_values(change, suspect, expected):
    tied = action("""
        command: [restart, "{service}", "{shard}"],
        parameters: {service: {choices: [cart, mail]}, shard: {minimum: 0, maximum: 9}},
        when: {alert: Slow, suspect: [cart, database], labels: {env: prod},
               arguments: {service: "{suspect}", shard: "{labels.shard}"}}
    """)
    labels = {"alertname": "Slow", "env": "prod", "shard": "7"} | change
    assert tied.arguments_for({name: value for name, value in labels.items() if value}, suspect) == expected


RESTART = 'command: [restart, "{service}"], parameters: {service: {choices: [cart, redis-server]}}'


@pytest.mark.parametrize(
    ("fault", "kind", "is_offered"),
    [
        ("resource.pool", "resource.pool", True),
        ("[process.*, resource.pool]", "process.crashing", True),
        ("probe.liveness_*", "probe.liveness_port", True),
        ("[process.*, resource.pool]", "resource.disk", False),
        ("process.*", None, False),
        ("[]", None, True),
    ],
)
def test_an_action_is_offered_only_for_the_kinds_that_it_mends(fault, kind, is_offered):
    tied = action(f'{RESTART}, when: {{fault: {fault}, arguments: {{service: "{{suspect}}"}}}}')
    assert tied.arguments_for({}, "cart", kind) == ({"service": "cart"} if is_offered else None)


@pytest.mark.parametrize(("deploy", "offered_when"), [("true", [True]), ("false", [False]), ("null", [False, True])])
def test_an_action_can_ask_whether_a_deploy_brought_the_fault(deploy, offered_when):
    tied = action(f'{RESTART}, when: {{deploy: {deploy}, arguments: {{service: "{{suspect}}"}}}}')
    assert [each for each in (False, True) if tied.arguments_for({}, "cart", by_deploy=each)] == offered_when


def test_a_label_called_fault_is_only_a_label():
    tied = action(RESTART + ', when: {labels: {fault: cart}, arguments: {service: "{labels.fault}"}}')
    assert tied.arguments_for({"fault": "cart"}, None) == {"service": "cart"}
    by_kind = action(RESTART + ", when: {fault: process.down, arguments: {service: cart}}")
    assert by_kind.arguments_for({"fault": "process.down"}, "cart") is None


def test_a_suspect_goes_by_an_alias_only_where_the_action_lists_it():
    when = ', when: {arguments: {service: "{suspect}"}}'
    aliases = ["web-1", "redis-server"]
    assert action(RESTART + when).arguments_for({}, "redis", None, aliases) == {"service": "redis-server"}
    by_pattern = action('command: [drain, "{service}"], parameters: {service: {pattern: "web-[0-9]"}}' + when)
    assert by_pattern.arguments_for({}, "redis", None, aliases) is None


def test_an_action_without_when_is_tied_to_nothing():
    assert action("command: [run]").arguments_for({"alertname": "Slow"}, "cart") is None


@pytest.mark.parametrize(
    ("bounds", "allowed", "refused"),
    [
        ({"choices": [1, 2]}, 2, 3),
        ({"minimum": 0, "maximum": 3}, 0, 4),
        ({"minimum": 0, "maximum": 3}, "3", True),
        ({"pattern": "a|web-[0-9]+"}, "web-12", "a; web-12"),
        ({"pattern": "web"}, "web", "web\n"),
        ({"max_length": 3}, "数据库", "four"),
        ({"max_length": 30}, "plain", "turned\u202earound"),
        ({"max_length": 30}, "plain", "password=hunter2"),
        ({"max_length": 30}, "plain", ""),
    ],
)
async def test_a_parameter_holds_its_bounds(bounds, allowed, refused):
    tools = declare(command=["run", "{x}"], parameters={"x": bounds})
    assert str(allowed) in (await propose(tools, x=allowed)).plan.exactly
    assert "x: " in await refusal(tools, x=refused)


def test_the_model_is_told_the_bounds():
    parameters = {"x": {"choices": ["a", "b"]}, "n": {"minimum": 1, "maximum": 5, "default": 2}}
    [tool] = declare(command=["run", "{x}", "{n}"], parameters=parameters)
    assert tool.schema["required"] == ["x"]
    assert tool.schema["properties"] == {
        "x": {"type": "string", "enum": ["a", "b"]},
        "n": {"type": "integer", "minimum": 1, "maximum": 5, "default": 2},
    }


def test_an_action_is_offered_only_in_its_channels():
    [tool] = declare(command=["run"], channels="#ops")
    assert tool.offered(scratch_context(channel=frozenset({"C1", "#ops"})))
    assert not tool.offered(scratch_context(channel=frozenset({"web"})))


async def test_the_manuals_examples_load_and_show_what_it_says():
    manual = (ROOT / "docs" / "actions.md").read_text()
    actions = {}
    for example in re.findall(r"```yaml\nactions:\n(.*?)```", manual, re.DOTALL):
        actions |= load(example.replace("${OPS_TOKEN}", "from-the-environment"))
    tools = action_tools({"set_workers": actions["set_workers"]}, alertmanagers=[], call_mcp=None)
    assert f"```http\n{(await propose(tools, queue='mail')).plan.exactly}\n```" in manual
    assert actions["restart_service"].arguments_for({}, "cart", "resource.pool") == {"service": "cart"}

from pathlib import Path

import pytest

from tests.fakes.forges import PAGE
from tests.fakes.repositories import Repo
from tests.tools.commits.sites import KINDS, bad_release, source_of
from tools.commits.withholding import is_withheld

KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"
KEY = "-----BEGIN PRIVATE KEY-----\n" + f"{KEY_LINE}\n" * 9 + "-----END PRIVATE KEY-----\n"
DEPLOYMENT = "env:\n- name: DB_PASSWORD\n  value: {}\napi_token: {}\n"
PLANTED = ("planted", KEY_LINE[:20], KEY_LINE[-20:])


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = bad_release(Repo(tmp_path_factory.mktemp("code") / "shop"))
    signing = f'KEY = """\n{KEY}"""\n\n\ndef sign():\n    return KEY\n'
    first = {
        "deploy.yaml": DEPLOYMENT.format("planted-one", "planted-two"),
        ".env": "X=planted\n" * 9,
        "sign.py": signing,
    }
    secret = "kind: Secret\ndata:\n" + "".join(f"  k{number}: planted\n" for number in range(9))
    repo.commit("Configure", first | {"k8s/db.yaml": secret})
    repo.commit(
        "Rotate\n\nThe old one was password=planted-five",
        {
            "deploy.yaml": DEPLOYMENT.format("planted-three", "planted-four"),
            ".env": None,
            "settings.txt": "X=planted\n" * 9,
            "sign.py": signing.replace(f"{KEY_LINE}\n" * 9, f"{KEY_LINE}\n" * 4 + f"{KEY_LINE[::-1]}\n" * 5, 1),
            "k8s/db.yaml": f"{secret}  url: planted\n",
            "config/.env.production": "X=planted\n",
            "notes.txt": Path("config/.env.production"),
            "outside.txt": Path("/etc/passwd"),
            "logo.png": b"\x89PNG\0\0",
            "目录/a b.py": "x = 1\r\n",
            "cart/fees.py": "RATE = 3\n",
        },
    )
    repo.commit("Add many", {f"many/{number}.py": f"x = {number}\n" * 20 for number in range(120)})
    return repo.save()


@pytest.fixture(params=KINDS)
async def code(request, repo):
    async with source_of(request.param, repo) as found:
        yield found


async def test_a_commit_is_shown_as_its_diff_and_a_range_as_a_list(code, repo):
    commit = repo.id_of("Require a currency")
    shown = await code.call("read_commit", commit=commit[:7])
    assert shown.summary == f"{commit[:7]} 2026-05-28 payments team: Require a currency"
    assert '-    return order.get("currency_code", "EUR")\n+    return order["currency_code"]\n' in shown.text
    assert shown.link.endswith(f"/commit/{commit}")
    listed = (await code.call("read_commit", commit="1.0.0..1.1.0")).text.splitlines()
    assert (listed[0][:9], listed[-1]) == ("3 commits", shown.summary)
    assert (await code.call("read_commit", commit="1.1.0..1.0.0")).status == "empty"


async def test_a_large_commit_is_digested_and_can_be_asked_for_by_path(code):
    shown = await code.call("read_commit", commit="main")
    assert ("120 files changed." in shown.text, len(shown.text) < 6500, shown.detail.count("--- ")) == (True, True, 120)
    assert "+x = 119" in (await code.call("read_commit", commit="main", path="many/119.py")).text


async def test_a_frame_is_found_by_its_path_in_a_container(code, repo):
    for arguments in (
        {"path": "payments/charges.py", "line": 7},
        {"path": "/usr/src/app/payments/charges.py:7"},
        {"path": 'File "/app/payments/charges.py", line 7, in currency_of'},
    ):
        shown = await code.call("read_code", version="1.1.0", **arguments)
        assert '7>     return order["currency_code"]' in shown.text
    assert shown.link.startswith(PAGE)
    assert shown.link.endswith(f"/blob/{repo.id_of('Raise the fee')}/payments/charges.py#L7")
    assert "may not be what runs" in (await code.call("read_code", path="目录/a b.py")).summary
    assert "has 11 lines" in (await code.call("read_code", path="charges.py", line=99)).text
    assert "Give one of: payments/fees.py" in (await code.call("read_code", path="/app/orders/fees.py")).text


async def test_no_secret_is_shown_and_no_path_leaves_the_repository(code, repo):
    rotated = await code.call("read_commit", commit=repo.id_of("Rotate"))
    assert "--- settings.txt (was .env): withheld" in rotated.text
    assert "+  value: [redacted]" in rotated.text
    assert "--- logo.png: binary" in rotated.text
    paths = ("deploy.yaml", "/app/.env.production", "k8s/db.yaml", "notes.txt", "outside.txt", "../../etc/passwd")
    files = [await code.call("read_code", path=path) for path in paths]
    signing = await code.call("read_code", path="sign.py", line=17)
    assert "17>     return KEY" in signing.text
    assert [each.code for each in files[:3]] == [None, "ERR_FORBIDDEN", "ERR_FORBIDDEN"]
    for shown in (rotated, signing, *files):
        assert not [each for each in (*PLANTED, "root:") if each in f"{shown.text}{shown.detail}"], shown.text


async def test_what_would_be_an_option_or_another_route_is_not_asked(code):
    for commit in ("--output=taken1", "HEAD:.env", ":/Rotate", "main@{1}", "a/../../../user1"):
        assert (await code.call("read_commit", commit=commit)).code == "ERR_NOT_FOUND"
    assert not Path("taken1").exists()
    assert not code.forge or not [each for each in code.forge.requests if "/acme" not in each or ".." in each]


def test_files_of_secrets_are_told_from_code_about_them():
    secret = (
        ".env app/.env.local prod.env tls/server.key id_ed25519 config/master.key config/credentials.yml.enc .npmrc"
        " k8s/db-secret.yaml secrets.prod.yaml secrets/database prod.tfvars service-account.json .aws/config"
    )
    plain = "secrets.py app/credentials.go secrets/client.go environment.rb config/database.yml keys.js vault.ts"
    assert [path for path in secret.split() if not is_withheld(path)] == []
    assert [path for path in plain.split() if is_withheld(path)] == []

"""The three kinds of source give the same answers, and each says clearly what it cannot give."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from pydantic import ValidationError

from tests.fakes.forges import PAGE
from tests.fakes.repositories import Repo
from tests.fakes.wire import wire_to
from tests.support import free_port
from tests.tools.commits.sites import (
    BROKEN,
    CHARGES,
    KINDS,
    TRACE,
    bad_release,
    deployed,
    look_back,
    ranking,
    source_of,
)
from tools.registry import source_config

FORGES = KINDS[1:]
RAISED = "wrote line 7 of `{}payments/charges.py`, where the error is raised"


@pytest.mark.parametrize("kind", KINDS)
async def test_a_release_is_read_with_authors_and_links(kind, released):
    async with source_of(kind, released) as code:
        seen = deployed(TRACE)
        assert await ranking(code.source, seen) == [
            ("Require a currency", RAISED.format("")),
            ("Shorten labels", "changes `payments/charges.py`, a file in the new stack trace"),
            ("Raise the fee", None),
        ]
        (check,) = await code.source.check()
    (release,), page = seen.releases, f"{PAGE}/acme/shop{'/-' * (kind == 'gitlab')}"
    assert (release.total, release.commits[0].author) == (3, "finance team")
    assert release.commits[0].link == f"{page}/commit/{released.id_of('Raise the fee')}"
    assert release.link == f"{page}/compare/{released.id_of('Begin')}...{release.commit}"
    assert (check.state, "can be read" in check.detail) == ("ok", True)


@pytest.mark.parametrize("kind", KINDS)
async def test_in_a_long_release_the_traced_files_commits_are_among_those_read(kind, tmp_path):
    repo = Repo(tmp_path / "shop").commit("Begin", {"payments/charges.py": CHARGES}, tag="v1.0.0")
    repo.commit("Require a currency", {"payments/charges.py": BROKEN})
    for number in range(260):  # more than GitHub gives unpaged
        repo.commit(f"Count to {number}", {"count.txt": f"{number}\n"}, tag="v1.1.0" if number == 259 else None)
    async with source_of(kind, repo.save()) as code:
        ranked = await ranking(code.source, seen := deployed(TRACE))
    assert ranked[:2] == [("Require a currency", RAISED.format("")), ("Count to 259", None)]
    assert (seen.releases[0].total, len(ranked)) == (261, 30)


@pytest.mark.parametrize(("kind", "folders"), [("git", []), *((kind, ["services/{service}"]) for kind in KINDS)])
async def test_a_monorepos_other_services_are_left_out(kind, folders, repo):
    bad_release(repo, "services/payments/")
    repo.commit("Copy it to the cart", {"services/cart/payments/charges.py": BROKEN}, tag="v1.2.0").save()
    async with source_of(kind, repo, folders=folders) as code:
        ranked = await ranking(code.source, seen := deployed(TRACE, after="1.2.0"))
    assert [subject for subject, _ in ranked] == ["Require a currency", "Shorten labels", "Raise the fee"]
    assert (ranked[0][1], seen.releases[0].total) == (RAISED.format("services/payments/"), 3)


async def test_versions_are_found_however_they_spell_a_commit(repo):
    tags = ("v1.0.0", "2.0.0", "payments-3.0.0", "payments/v4.0.0", "deploy/payments/5")
    for tag in tags:
        repo.commit(f"Make {tag}", {"version": tag}, tag=tag)
    first = repo.save().id_of("Make v1.0.0")
    spellings = {
        "v1.0.0": [
            *("1.0.0", "v1.0.0", "payments-1.0.0", "registry.example.com:5000/acme/payments:1.0.0@sha256:" + "a" * 64),
            *(first, f"main-{first[:7]}", f"9.9.9-4-g{first[:7]}", f"acme/payments:20260901-{first[:8]}"),
        ],
        "2.0.0": ["v2.0.0"],
        "payments-3.0.0": ["3.0.0", "payments-3.0.0"],
        "payments/v4.0.0": ["4.0.0"],
    }
    async with source_of("git", repo) as code:
        for tag, versions in spellings.items():
            found = await asyncio.gather(*map(code.source.code_of("payments").commit_of, versions))
            assert {each.subject for each in found} == {f"Make {tag}"}
    async with source_of("git", repo, tag="deploy/{service}/{version}", version_pattern=r"b(\d+)x") as code:
        assert (await code.source.code_of("payments").commit_of("b5x86")).subject == "Make deploy/payments/5"


@pytest.mark.parametrize("kind", KINDS)
async def test_a_version_that_is_missing_or_moves_is_a_problem_and_no_gap(kind, released):
    problems = {
        ("1.0.0", "2.0.0"): "has no commit or tag for 2.0.0",
        ("acme/payments:1.0.0", "acme/payments:main"): "the version main names no one commit",
        ("1.0.0", "--output=x1"): "has no commit or tag for --output=x1",
        ("", "1.1.0"): "the version before 1.1.0 is not known",
    }
    async with source_of(kind, released) as code:
        for (before, after), problem in problems.items():
            assert await look_back(code.source, seen := deployed(before=before, after=after)) == []
            assert problem in seen.releases[0].problem
    assert not Path("x1").exists()


async def test_only_the_nearest_services_deploys_are_read(released):
    seen = deployed()
    seen.map.link("payments", "ledger", "a test")
    later = seen.changes[0].at + timedelta(seconds=10)
    seen.changes += [replace(seen.changes[0], service=name, at=later) for name in ("a", "b", "c", "../etc")]
    seen.changes += [replace(seen.changes[0], service="ledger")]
    async with source_of("git", released) as code:
        await look_back(code.source, seen)
    assert [each.service for each in seen.releases] == ["payments", "ledger", "a"]


async def test_a_shallow_clone_says_so(released, tmp_path):
    released.git("clone", "--depth=1", f"file://{released.folder}", tmp_path / "thin")
    async with source_of("git", released, repository=str(tmp_path / "thin")) as code:
        await look_back(code.source, seen := deployed(), "zh")
        assert "浅克隆" in seen.releases[0].problem
        assert "shallow" in (await code.call("read_commit", commit="v1.1.0")).text  # and not that it adds every file
        assert [(each.state, "--unshallow" in each.detail) for each in await code.source.check()] == [("warning", True)]


async def test_a_clones_config_runs_no_program_and_nothing_is_written(repo, tmp_path):
    bad_release(repo).commit("Convert", {".gitattributes": "* diff=own filter=own\n"}).save().git("reset", "--hard")
    program = tmp_path / "program"
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    program.chmod(0o755)
    keys = "diff.external diff.own.textconv diff.own.command core.fsmonitor core.pager pager.diff-tree gpg.program"
    for key in (*keys.split(), "filter.own.smudge", "filter.own.clean"):
        repo.git("config", key, program)
    written = {path: path.stat().st_mtime_ns for path in repo.folder.rglob("*")}
    async with source_of("git", repo) as code:
        assert (await ranking(code.source, deployed(TRACE)))[0][0] == "Require a currency"
        assert (await code.call("read_code", path="charges.py")).status == "ok"
    assert not (tmp_path / "ran").exists()
    assert {path: path.stat().st_mtime_ns for path in repo.folder.rglob("*")} == written
    repo.git("show", "v1.1.0")
    assert (tmp_path / "ran").exists()  # as it would have, for a plainer command


async def test_a_partial_clone_fetches_nothing(repo, tmp_path):
    bad_release(repo).git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--bare", "--filter=blob:none", f"file://{repo.folder}", tmp_path / "thin")
    objects = set((tmp_path / "thin").rglob("*"))
    async with source_of("git", repo, repository=str(tmp_path / "thin")) as code:
        await look_back(code.source, seen := deployed(TRACE))
    assert "the clone is partial" in seen.releases[0].problem
    assert len(seen.releases[0].commits) == 3
    assert set((tmp_path / "thin").rglob("*")) == objects


async def test_a_folder_inside_a_repository_is_not_taken_for_it(repo, monkeypatch):
    (bad_release(repo).folder / "inner").mkdir()
    async with source_of("git", repo, repository=f"{repo.folder}/inner") as code:
        assert "is not a git repository" in (await code.source.check())[0].detail
    async with source_of("git", repo, repository=f"{repo.folder.parent}/{{service}}") as code:
        assert (await code.source.check())[0].detail.endswith(": 1")
        assert (await code.call("read_commit", service="shop", commit="v1.1.0")).status == "ok"
        assert (await code.call("read_commit", service="x/../shop", commit="v1.1.0")).code == "ERR_NOT_FOUND"
        monkeypatch.setenv("PATH", "/nowhere")
        assert await look_back(code.source, deployed()) == ["code: cannot run git: No such file or directory"]


@pytest.mark.parametrize(
    ("origin", "route"),
    [
        ("git@github.com:acme/shop.git", "https://github.com/acme/shop/commit/"),
        ("https://ci:hunter2@gitlab.example.com/acme/shop.git", "https://gitlab.example.com/acme/shop/-/commit/"),
        ("ssh://git@bitbucket.org:22/acme/shop", "https://bitbucket.org/acme/shop/commits/"),
        ("/srv/git/shop.git", None),
    ],
)
async def test_links_follow_from_a_clones_origin(origin, route, repo):
    repo.commit("Begin", {"a": "1"}).save().git("remote", "add", "origin", origin)
    async with source_of("git", repo, link_url=None) as code:
        assert (await code.call("read_commit", commit="main")).link == (route and route + repo.id_of("Begin"))


@pytest.mark.parametrize("kind", FORGES)
async def test_a_storm_asks_once_and_a_spent_rate_limit_is_waited_out(kind, released):
    async with source_of(kind, released) as code:
        await asyncio.gather(*(look_back(code.source, deployed(TRACE)) for _ in range(10)))
        assert len(code.forge.requests) == len(set(code.forge.requests)) <= 9
        code.forge.allowed = 0
        (gap,) = await look_back(code.source, deployed(after="1.2.0"))
        assert gap.startswith("code: its rate limit is reached, until ")
        asked = len(code.forge.requests)
        assert await look_back(code.source, deployed(after="1.3.0")) == [gap]
        assert len(code.forge.requests) == asked


@pytest.mark.parametrize("kind", FORGES)
async def test_a_server_that_fails_is_a_gap_that_names_the_cause(kind, released):
    for settings, cause in (
        ({"token": "an-old-token"}, "it refuses the token"),
        ({"url": f"http://127.0.0.1:{free_port()}"}, "connection refused"),
    ):
        async with source_of(kind, released, **settings) as code:
            (gap,), (check,) = await look_back(code.source, deployed()), await code.source.check()
            assert (cause in gap, cause in check.detail, check.state) == (True, True, "failed")
    async with source_of(kind, released, token="") as code:
        assert "no repository acme/shop, or the token may not" in (await code.source.check())[0].detail
    async with source_of(kind, released, repository="acme/{service}") as code:
        assert (await code.source.check())[0].state == "ok"
        for refusal, cause in (
            ((200, {}, "[[null]]"), "is not what its API gives"),
            ((403, {}, "Resource not accessible by this token"), "HTTP 403: Resource not accessible"),
            ((403, {"Retry-After": "30"}, "You have exceeded a secondary rate limit"), "rate limit is reached"),
        ):
            code.forge.refusal = refusal
            assert cause in (await look_back(code.source, deployed()))[0]


async def test_a_server_that_hangs_holds_nothing_up(released):
    async with (
        source_of("github", released) as direct,
        wire_to(direct.source.config.url) as wire,
        source_of("github", released, url=wire.url, wait=0.1) as code,
    ):
        wire.fail("hung")
        gaps = await look_back(code.source, seen := deployed())
    assert (gaps, seen.releases) == (["code: the commits of payments were not all read within 0.1 s"], [])


@pytest.mark.parametrize(
    ("kind", "url", "api"),
    [
        ("github", None, "https://api.github.com"),
        ("github", "https://github.com/", "https://api.github.com"),
        ("github", "https://acme.ghe.com", "https://api.acme.ghe.com"),
        ("github", "https://git.example.com", "https://git.example.com/api/v3"),
        ("github", "https://git.example.com/api/v3/", "https://git.example.com/api/v3"),
        ("gitlab", None, "https://gitlab.com/api/v4"),
        ("gitlab", "https://example.com/gitlab/api/v4", "https://example.com/gitlab/api/v4"),
    ],
)
def test_a_servers_own_address_leads_to_its_api(kind, url, api):
    assert source_config({"type": kind, "repository": "acme/shop"} | ({"url": url} if url else {})).api.url == api


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"type": "git"}, "needs a repository"),
        ({"type": "git", "repository": "git@github.com:acme/shop.git"}, "neither clones nor fetches"),
        ({"type": "git", "repository": "/srv/{name}"}, "{name} is not known here"),
        ({"type": "git", "repository": "/srv", "folders": "../other"}, "inside the repository"),
        ({"type": "git", "repository": "/srv", "tag": "v1"}, "must hold {version}"),
        ({"type": "git", "repository": "/srv", "version_pattern": "b.*"}, "exactly one group"),
        ({"type": "git", "repository": "~no-such-user/shop"}, "nobody's home"),
        ({"type": "git", "repository": "/srv", "services": [{"cart": {}}]}, "valid dictionary"),
        ({"type": "github", "repository": "a/b", "token": "Bearer abc"}, "the token alone"),
        ({"type": "github", "repository": "https://github.com/acme/shop"}, "must be owner/name"),
        ({"type": "gitlab", "services": {"cart": {"repository": "acme/.."}}}, "must be owner/name"),
    ],
)
def test_bad_settings_say_what_is_wrong(settings, why):
    with pytest.raises(ValidationError) as error:
        source_config(settings)
    assert why in str(error.value)


def test_named_services_are_the_only_ones_unless_a_pattern_finds_others():
    own = {"ledger": {"repository": "finance/books", "folders": []}, "cart": None}
    config = source_config({"type": "github", "repository": "acme/shop", "services": own})
    assert [config.holding(name).repository for name in own] == ["finance/books", "acme/shop"]
    assert config.holding("redis") is None
    config = source_config({"type": "github", "repository": "acme/shop", "folders": "./{service}/", "services": own})
    assert [config.holding(name).folders for name in ("ledger", "search")] == [[], ["search"]]

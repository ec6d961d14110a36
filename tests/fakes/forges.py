"""Stand-ins for the REST APIs of GitHub Enterprise and GitLab, with their documented pages, limits and refusals.

They read real repositories, serve only GET, and refuse a parameter that the API does not have.
"""

import base64
import json
import posixpath
import time

from aiohttp import web

TOKEN = "a-token-that-only-reads"
PAGE = "https://code.example.com"


class Forge:
    """After `allowed` requests it is out of its rate limit. With `refusal`, it gives that status, headers and body."""

    def __init__(self, repositories):
        self.repositories = repositories
        self.requests = []
        self.allowed = 5000
        self.refusal = None
        self.app = web.Application()

    def _route(self, path, answer, parameters=""):
        async def handle(request):
            self.requests.append(request.raw_path)
            if self.refusal:
                return web.Response(status=self.refusal[0], headers=self.refusal[1], text=self.refusal[2])
            if len(self.requests) > self.allowed:
                return self._limited()
            if unknown := request.query.keys() - parameters.split():
                raise _error(web.HTTPBadRequest, f"no such parameter: {unknown}")
            if request.headers.get("Authorization", f"Bearer {TOKEN}") != f"Bearer {TOKEN}":
                raise _error(web.HTTPUnauthorized, self.bad_token)
            given = dict(request.match_info)
            if name := given.pop("name", None):
                if name not in self.repositories or "Authorization" not in request.headers:  # all are private
                    raise _error(web.HTTPNotFound, self.no_repository)
                given |= {"repo": self.repositories[name], "page": f"{PAGE}/{name}"}
            return web.json_response(answer(request.query, **given))

        self.app.router.add_get(path, handle)


class FakeGitHub(Forge):
    bad_token, no_repository = "Bad credentials", "Not Found"

    def __init__(self, repositories):
        super().__init__(repositories)
        repo = "/api/v3/repos/{name:[^/]+/[^/]+}"
        self._route("/api/v3/meta", lambda query: {"verifiable_password_authentication": False})
        self._route(f"{repo}/commits", self._commits, "sha path since until page per_page")
        self._route(f"{repo}/commits/{{ref:.+}}", self._one, "page per_page")
        self._route(f"{repo}/compare/{{span:.+}}", self._compare, "page per_page")
        self._route(f"{repo}/contents/{{path:.+}}", self._contents, "ref")
        self._route(f"{repo}/git/trees/{{ref}}", self._tree, "recursive")

    def _limited(self):
        headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 900)}
        return web.json_response({"message": "API rate limit exceeded for user ID 1."}, status=403, headers=headers)

    def _commits(self, query, repo, page):
        found = repo.log(query.get("sha", "HEAD"), "--", query.get("path", "."))
        return [self._commit(each, page) for each in _page_of(found, query, 30)]

    def _one(self, query, repo, page, ref):
        if not (commit := repo.resolve(ref)):
            raise _error(web.HTTPUnprocessableEntity, f"No commit found for SHA: {ref}")
        files = _page_of(self._files(repo, commit), query, 300)
        return self._commit(repo.log("-1", commit)[0], page) | {"files": files}

    def _compare(self, query, repo, page, span):
        base, dots, head = span.partition("...")
        if not (dots and repo.resolve(base) and repo.resolve(head)):
            raise _error(web.HTTPNotFound, "Not Found")
        found = repo.log("--reverse", f"{base}..{head}")
        shown = _page_of(found, query, 30) if query else found[-250:]
        files = {"files": self._files(repo, span)[:300]} if query.get("page", "1") == "1" else {}
        commits = [self._commit(each, page) for each in shown]
        return {"html_url": f"{page}/compare/{span}", "total_commits": len(found), "commits": commits, **files}

    def _contents(self, query, repo, page, path):
        ref = query.get("ref", "HEAD")
        if path not in (tree := repo.tree(ref)):
            raise _error(web.HTTPNotFound, "Not Found")
        if tree[path][1] == "tree":
            return [{"type": "file", "path": each} for each in tree if posixpath.dirname(each) == path]
        content = repo.git("show", f"{ref}:{path}")
        if tree[path][0] == "120000":  # a link to a file of the repository is answered with that file
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), content.decode()))
            return self._contents(query, repo, page, target) if target in tree else {"type": "symlink", "path": path}
        body = ("none", "") if len(content) > 2**20 else ("base64", base64.encodebytes(content).decode())
        return {"type": "file", "path": path, "size": len(content), "encoding": body[0], "content": body[1]}

    def _tree(self, query, repo, page, ref):
        items = [{"path": path, "type": kind} for path, (_, kind) in repo.tree(ref).items()]
        return {"tree": [each for each in items if "recursive" in query or "/" not in each["path"]], "truncated": False}

    def _commit(self, commit, page):
        return {
            "sha": commit.id,
            "html_url": f"{page}/commit/{commit.id}",
            "commit": {"message": commit.message, "author": {"name": commit.author, "date": commit.date}},
            "author": None,  # the account, where the address belongs to one
            "parents": [{"sha": each} for each in commit.parents.split()],
        }

    def _files(self, repo, span):
        states = {"A": "added", "D": "removed", "R": "renamed"}
        return [
            {"filename": path, "status": states.get(state, "modified"), "changes": hunks.count("\n")}
            | ({"patch": hunks} if hunks else {})
            | ({"previous_filename": old} if state == "R" else {})
            for state, old, path, hunks in repo.changes(span)
        ]


class FakeGitLab(Forge):
    bad_token, no_repository = "401 Unauthorized", "404 Project Not Found"

    def __init__(self, repositories):
        super().__init__(repositories)
        repo = "/api/v4/projects/{name}/repository"  # so a slash in a name must come encoded
        self._route("/api/v4/version", lambda query: {"version": "18.4.0"})
        self._route(f"{repo}/commits", self._commits, "ref_name path since until page per_page")
        self._route(f"{repo}/commits/{{ref}}", self._one, "stats")
        self._route(f"{repo}/commits/{{ref}}/diff", self._diff, "unidiff page per_page")
        self._route(f"{repo}/tags/{{tag}}", self._tag)
        self._route(f"{repo}/compare", self._compare, "from to straight unidiff")
        self._route(f"{repo}/files/{{path}}", self._file, "ref")
        self._route(f"{repo}/tree", self._tree, "ref path recursive page per_page")

    def _limited(self):
        return web.Response(status=429, text="Retry later\n", headers={"Retry-After": "900"})

    def _commits(self, query, repo, page):
        found = repo.log(query.get("ref_name", "HEAD"), "--", query.get("path", "."))
        return [self._commit(each, page) for each in _page_of(found, query, 20)]

    def _one(self, query, repo, page, ref, kind="Commit"):
        if not (commit := repo.resolve(ref)):
            raise _error(web.HTTPNotFound, f"404 {kind} Not Found")
        return self._commit(repo.log("-1", commit)[0], page)

    def _tag(self, query, repo, page, tag):
        return {"name": tag, "commit": self._one(query, repo, page, f"refs/tags/{tag}", "Tag")}

    def _diff(self, query, repo, page, ref):
        return _page_of(self._diffs(repo, ref), query, 20)

    def _compare(self, query, repo, page):
        span = f"{query['from']}...{query['to']}"
        commits = [self._commit(each, page) for each in repo.log("--reverse", span.replace("...", ".."))]
        diffs = self._diffs(repo, span)
        return {"commits": commits, "diffs": diffs, "compare_timeout": False, "web_url": f"{page}/-/compare/{span}"}

    def _file(self, query, repo, page, path):
        if repo.tree(query["ref"]).get(path, ("", ""))[1] != "blob":
            raise _error(web.HTTPNotFound, "404 File Not Found")
        content = repo.git("show", f"{query['ref']}:{path}")
        return {"size": len(content), "encoding": "base64", "content": base64.b64encode(content).decode()}

    def _tree(self, query, repo, page):
        items = [{"path": path, "type": kind} for path, (_, kind) in repo.tree(query.get("ref", "HEAD")).items()]
        return _page_of([e for e in items if query.get("recursive") == "true" or "/" not in e["path"]], query, 20)

    def _commit(self, commit, page):
        return {
            "id": commit.id,
            "parent_ids": commit.parents.split(),
            "author_name": commit.author,
            "authored_date": commit.date,
            "message": commit.message,
            "web_url": f"{page}/-/commit/{commit.id}",
        }

    def _diffs(self, repo, span):
        return [
            {"old_path": old, "new_path": path, "diff": hunks and f"{hunks}\n", "renamed_file": state == "R"}
            for state, old, path, hunks in repo.changes(span)
        ]


def _page_of(items, query, usual):
    size = min(int(query["per_page"]), 100) if "per_page" in query else usual
    return items[(int(query.get("page", 1)) - 1) * size :][:size]


def _error(kind, message):
    return kind(text=json.dumps({"message": message}), content_type="application/json")

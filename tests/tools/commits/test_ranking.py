import pytest

from tests.tools.commits.sites import BROKEN, CHARGES, TRACE, deployed, ranking, source_of
from tools.commits.frames import Frame, frames_in, likeness
from tools.commits.functions import functions_in
from tools.commits.versions import versions_in

PATH = "payments/charges.py"


async def ranked(repo, *errors, old_errors=(), **fault):
    repo.commit("Release", {"VERSION": "1.1.0"}, tag="v1.1.0").save()
    async with source_of("git", repo) as code:
        return await ranking(code.source, deployed(*errors, old_errors=old_errors), **fault)


def tied(commits):
    return [(subject, why) for subject, why in commits if why]


async def test_a_line_is_followed_through_later_commits_and_a_merge(repo):
    header = "".join(f"LIMIT_{number} = None\n" for number in range(50))
    repo.commit("Begin", {PATH: CHARGES}, tag="v1.0.0")
    repo.commit("Require a currency", {PATH: BROKEN}, branch="currency")
    repo.commit("Add limits", {PATH: header + CHARGES})
    repo.commit("Merge", {PATH: header + BROKEN}, merge="currency")
    commits = await ranked(repo, TRACE.replace("line 7", "line 57").replace("line 2,", "line 52,"))
    assert commits[0] == ("Require a currency", f"wrote line 57 of `{PATH}`, where the error is raised")
    assert "Merge" not in dict(commits)


async def test_a_guard_that_was_removed_ties_its_function_before_its_callers_line(repo):
    guarded = BROKEN.replace('    return order["curr', '    if not order:\n        return None\n    return order["curr')
    repo.commit("Begin", {PATH: guarded.replace("= currency_of(order)", "= currency_of(dict(order))")}, tag="v1.0.0")
    repo.commit("Spare a copy", {PATH: guarded})
    repo.commit("Drop a check", {PATH: BROKEN})
    assert tied(await ranked(repo, TRACE)) == [
        ("Drop a check", f"changes `currency_of` in `{PATH}`, where the error is raised"),
        ("Spare a copy", f"wrote line 2 of `{PATH}`, which is in the new stack trace"),
    ]


async def test_a_later_commit_to_the_same_line_does_not_hide_the_earlier(repo):
    repo.commit("Begin", {PATH: CHARGES.replace("currency_code", "currency")}, tag="v1.0.0")
    repo.commit("Require a currency", {PATH: BROKEN}).commit("Trim", {PATH: BROKEN.replace('code"]', 'code"].strip()')})
    assert dict(await ranked(repo, TRACE))["Require a currency"].startswith("wrote line 7")


async def test_what_cannot_have_changed_a_run_ties_nothing(repo):
    repo.commit("Begin", {PATH: BROKEN, "cart/charges.py": BROKEN, "flask/app.py": "\n" * 900}, tag="v1.0.0")
    repo.commit("Format", {PATH: BROKEN.replace('"currency_code"]', "'currency_code']  # ISO 4217")})
    repo.commit("Test it", {f"tests/{PATH}": BROKEN, "README.md": "Give a currency_code.\n"})
    repo.commit("Change a namesake", {"cart/charges.py": BROKEN.replace("currency_of(order)\n", "None\n")})
    repo.commit("Change a library's namesake", {"flask/app.py": "dispatch()\n" * 900})
    assert tied(await ranked(repo, TRACE)) == []


async def test_a_commit_and_its_revert_cancel(repo):
    repo.commit("Begin", {PATH: BROKEN}, tag="v1.0.0").commit("Allow no currency", {PATH: CHARGES}).save()
    repo.commit(f"Revert\n\nThis reverts commit {repo.id_of('Allow no currency')}.", {PATH: BROKEN})
    assert tied(await ranked(repo, TRACE)) == []


async def test_an_error_that_was_always_there_ties_nothing(repo):
    repo.commit("Begin", {PATH: CHARGES}, tag="v1.0.0").commit("Require a currency", {PATH: BROKEN})
    assert tied(await ranked(repo, "the acquirer says no", old_errors=[TRACE])) == []


@pytest.mark.parametrize(
    ("path", "old", "new", "error", "kind", "why"),
    [
        (
            "config/app.yaml",
            "db:\n  pool:\n    max-size: 20\n",
            "db:\n  pool:\n    max-size: twenty\n",
            "cannot parse APP_DB_POOL_MAX_SIZE",
            "process.crashing",
            "`db.pool.max-size` in `config/app.yaml`, which the fault names",
        ),
        (
            "k8s/app.yaml",
            "env:\n- name: QUEUE_URL\n  value: a\n",
            "env:\n- name: QUEUE_URL\n  value: b\n",
            "QUEUE_URL is not a URL",
            "code.errors",
            "`QUEUE_URL` in `k8s/app.yaml`, which the fault names",
        ),
        (
            "db.go",
            "db.SetMaxOpenConns(50)\n",
            "db.SetMaxOpenConns(5)\n",
            "no connection is free",
            "resource.pool",
            "`SetMaxOpenConns` in `db.go`, a setting that bears on such a fault",
        ),
        (
            "app.toml",
            "[cache]\nat = 'cache.internal:6379'\n",
            "[cache]\nat = 'cache-new.internal:6379'\n",
            "lookup cache-new.internal: no such host",
            "routing.dns",
            "a line of `app.toml` with `cache-new.internal`, which the fault names",
        ),
    ],
)
async def test_a_setting_is_tied_by_its_name_its_value_or_its_sort(repo, path, old, new, error, kind, why):
    repo.commit("Begin", {path: old, "log.ini": "level = info\n"}, tag="v1.0.0")
    repo.commit("Tune", {path: new}).commit("Log more", {"log.ini": "level = debug\n"})
    assert tied(await ranked(repo, error, kind=kind)) == [("Tune", f"changes {why}")]


async def test_what_the_failing_code_calls_and_reads_is_tied_though_its_own_file_is_as_it_was(repo):
    cart = "def total(sku):\n    item = stock.find(sku)\n    return item.price * setting('tax_rate', 'no level')\n"
    stock = "def find(sku):\n" + "    pass\n" * 5 + "    return ITEMS.get(sku)\n\n\ndef count():\n    return 1\n"
    settings = "tax_rate: 2\nlevel: 1\n"
    repo.commit("Begin", {"shop/cart.py": cart, "shop/stock.py": stock, "app.yaml": settings}, tag="v1.0.0")
    repo.commit("Use capitals", {"shop/stock.py": (stock := stock.replace("get(sku)", "get(sku.upper())"))})
    repo.commit("Count more", {"shop/stock.py": stock.replace("return 1", "return 2")})
    repo.commit("Tax more", {"app.yaml": (settings := settings.replace("2", "3"))})
    repo.commit("Log more", {"app.yaml": settings.replace("1", "0")})
    trace = 'Traceback (most recent call last):\n  File "/app/shop/cart.py", line 3, in total\nTypeError: no'
    assert tied(await ranked(repo, trace)) == [
        ("Tax more", "changes `tax_rate` in `app.yaml`, which `cart.py:3` of the new stack trace names"),
        ("Use capitals", "changes `find` in `shop/stock.py`, which is called on the way to `cart.py:3`"),
    ]


async def test_compiled_typescript_is_tied_by_the_functions_name(repo):
    source = "export function total(cart: Cart): number {\n  return cart.items?.length;\n}\n"
    repo.commit("Begin", {"src/cart.ts": source}, tag="v1.0.0").commit(
        "Trust", {"src/cart.ts": source.replace("?", "")}
    )
    trace = "TypeError: nothing has no length\n    at Object.total (/app/dist/cart.js:41:23)"
    assert tied(await ranked(repo, trace)) == [("Trust", "changes `total` in `src/cart.ts`, where the error is raised")]


@pytest.mark.parametrize(
    ("trace", "frames"),
    [
        (TRACE, [("/app/payments/charges.py", 7, "currency_of"), ("/app/payments/charges.py", 2, "charge")]),
        (
            "java.lang.IllegalStateException: failed\n\tat app//com.acme.Api.post(Api.java:12)\n"
            "\tat org.springframework.web.Servlet.run(Servlet.java:1) ~[spring.jar:6]\nCaused by: java.lang.Error\n"
            "\tat java.base/java.util.Objects.requireNonNull(Objects.java:209)\n"
            "\tat com.acme.cart.Cart$Line.lambda$total$0(Cart.java:40) ~[app.jar:1]\n\t... 9 more",
            [("com/acme/cart/Cart.java", 40, "total"), ("com/acme/Api.java", 12, "post")],
        ),
        (
            "panic: nil map\n\ngoroutine 7 [running]:\nmain.(*Cart).Add(0x1)\n\t/build/cart/cart.go:21 +0x1d\n"
            "github.com/gin-gonic/gin.Next()\n\t/go/pkg/mod/github.com/gin-gonic/gin@v1.9.1/context.go:174 +0x2b\n"
            "net/http.serve()\n\t/usr/local/go/src/net/http/server.go:2009\n\n"
            "goroutine 1 [IO wait]:\nmain.main()\n\t/build/main.go:9 +0x1",
            [("/build/cart/cart.go", 21, "")],
        ),
        (
            "TypeError: no\n    at Cart.total (/app/src/cart.js:8:3)\n    at async file:///app/src/api.mjs:30:5\n"
            "    at next (/app/node_modules/express/lib/route.js:149:13)\n    at run (node:internal/timers:1:1)",
            [("/app/src/cart.js", 8, "total"), ("/app/src/api.mjs", 30, "")],
        ),
        (
            "app/models/cart.rb:5:in 'block in Cart#empty?': undefined method (NoMethodError)\n"
            "\tfrom /usr/local/bundle/gems/rack-3.0/lib/rack.rb:9:in `call'\n\tfrom /app/config.ru:3:in `<main>'",
            [("app/models/cart.rb", 5, "empty?"), ("/app/config.ru", 3, "")],
        ),
        (
            "System.Exception: no\n   at Shop.Cart.Total(Int32 n) in C:\\src\\Shop\\Cart.cs:line 14",
            [("C:/src/Shop/Cart.cs", 14, "Total")],
        ),
        (
            "PHP Fatal error: Uncaught Error in /var/www/Cart.php:6\n#0 /var/www/index.php(3): Cart->total()",
            [("/var/www/Cart.php", 6, ""), ("/var/www/index.php", 3, "")],
        ),
        ("connect to 10.0.0.1:5432 failed at 12:30:01\n  at 12:30:02 it failed again", []),
    ],
)
def test_frames_are_the_programs_own_and_the_innermost_first(trace, frames):
    assert frames_in(trace) == [Frame(*each) for each in frames]


@pytest.mark.parametrize(
    ("logged", "path", "fits"),
    [
        ("/opt/shop/releases/7/server.py", "src/server.py", True),
        ("com/acme/Cart.java", "core/src/main/java/com/acme/Cart.java", True),
        ("/build/internal/db.go", "services/payments/internal/db.go", True),
        ("/app/orders/api/views.py", "billing/api/views.py", False),
        ("/app/orders/views.py", "views.py", False),
        ("/app/views.py", "billing/views.py", False),
    ],
)
def test_a_containers_path_fits_a_repositorys(logged, path, fits):
    assert bool(likeness(logged, path, "payments")) == fits


@pytest.mark.parametrize(
    ("source", "functions"),
    [
        ("class A:\n    async def f(\n        a,\n    ) -> int:\n        g(a)\n\n    x = 1", [("f", 2, 5)]),
        ("func (c *Cart) Add(n int) error {\n\tif ok(n) {\n\t\tgo f()\n\t}\n}", [("Add", 1, 5)]),
        (
            "class A {\n  public List<B> all(int n)\n      throws E {\n    for (B b : f(n)) {\n    }\n  }\n}",
            [("all", 2, 6)],
        ),
        ("app.get('/', (req) => {\n  const f = async (a) => {\n    g(a);\n  };\n});", [("f", 2, 4), ("", 1, 5)]),
        ("def self.empty?\n  f\nrescue E\n  g\nend\nget '/' do\n  h\nend", [("empty?", 1, 4), ("", 6, 7)]),
    ],
)
def test_functions_are_found_by_their_indentation(source, functions):
    assert [(each.name, each.first, each.last) for each in functions_in(source.splitlines())] == functions


@pytest.mark.parametrize(
    ("summary", "link", "versions"),
    [
        ("Deployed v42", None, ("", "v42")),
        ("1.4.2 → 1.5.0.", None, ("1.4.2", "1.5.0")),
        ("Deploy payments:1.5.0-rc.1 (was payments:1.4.2)", None, ("payments:1.4.2", "payments:1.5.0-rc.1")),
        ("Upgraded to version 8 from main-abc1234", None, ("main-abc1234", "8")),
        ("从1.4.2升级到1.5.0", None, ("1.4.2", "1.5.0")),
        ("Shipped abc1234..def5678", None, ("abc1234", "def5678")),
        ("Release 1.5.0 (def5678)", None, ("", "def5678")),
        ("Deploy", "https://github.com/acme/shop/compare/v1.4.2...v1.5.0?w=1", ("v1.4.2", "v1.5.0")),
        ("Bump the client to 2.0.1", "https://gitlab.com/acme/shop/-/commit/def5678", ("", "def5678")),
        ("Deploy", "https://github.com/acme/shop/releases/tag/payments%2Fv2", ("", "payments/v2")),
        ("Flag on: timeout 1.5 → 2.0 for 10.0.0.12", "https://ci.example.com/runs/1234567", ("", "")),
        ("Run 3f2a9c1e-77b0-4d1e-9a55-0c1d2e3f4a5b defaced the flag", None, ("", "")),
    ],
)
def test_versions_are_read_from_what_ci_says(summary, link, versions):
    assert versions_in(summary, link) == versions

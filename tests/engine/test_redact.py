import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.redact import MASK, hide, is_secret, redact
from engine.secret_names import may_name_a_credential, names_a_secret

SECRET = "s3cr3tV4lue99"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"postgresql://app:{SECRET}@db:5432/shop", "@db:5432/shop"),
        (f"redis://:p@{SECRET}@cache", "@cache"),
        (f"app:{SECRET}@tcp(db:3306)/shop", "@tcp(db:3306)"),
        (f"Authorization: Bearer {SECRET}", "Authorization: Bearer"),
        (f'{{"authorization": "Basic {SECRET}=="}}', "Basic"),
        (f"Cookie: session={SECRET}; theme=dark", "Cookie:"),
        (f"GET /hook?api_key={SECRET}&page=2", "&page=2"),
        (f"DB_PASSWORD={SECRET} DB_HOST=db", "DB_HOST=db"),
        (f"password: {SECRET}\nhost: db", "host: db"),
        (f"aws_secret_access_key = {SECRET}", "aws_secret_access_key"),
        (f'{{"password": "two words {SECRET}", "user": "app"}}', '"user": "app"'),
        (json.dumps({"log": json.dumps({"token": SECRET, "user": "app"})}), "app"),
        (f"{{'client_secret': '{SECRET}'}}", "client_secret"),
        (f"Server=db;Pwd={SECRET}", "Server=db"),
        (f"tool --password {SECRET} --verbose", "--verbose"),
        (f"mysql -h db -u app -p{SECRET} shop", "shop"),
        (f"curl -u admin:{SECRET} http://db", "http://db"),
        (f"CREATE USER app IDENTIFIED BY '{SECRET}'", "CREATE USER app"),
        (f"数据库密码：{SECRET}，请勿外传", "请勿外传"),
        (f"令牌是xoxb-1234567890-{SECRET}。", "令牌是"),
        (f"key sk-proj-{SECRET}abcdef was refused", "was refused"),
        (f"ghp_{SECRET}abcdefghijkl", ""),
        (f"eyJhbGciOiJIUzI1.eyJzdWIiOiIxMjM0.{SECRET} sent", "sent"),
        (f"https://hooks.slack.com/services/T0/B0/{SECRET}", "hooks.slack.com"),
        (f"before\n-----BEGIN RSA PRIVATE KEY-----\n{SECRET}\n-----END RSA PRIVATE KEY-----\nafter", "after"),
        (f"-----BEGIN PRIVATE KEY-----\n{SECRET}", ""),
        (f"- name: DB_PASSWORD\n  value: {SECRET}\n- name: DB_HOST\n  value: db", "value: db"),
        (f'{{"name": "API_TOKEN", "value": "{SECRET}"}}', "API_TOKEN"),
        (f"db:\n  password: |\n    {SECRET}\n    {SECRET}\n  host: db", "\n  host: db"),
        (f"- api_key: >-\r\n    {SECRET}\r\n  name: cart", "\n  name: cart"),
        (f"<password>{SECRET}</password>", "</password>"),
        (f"ENCRYPTION_KEY={SECRET} SECRET_KEY_BASE={SECRET}", "SECRET_KEY_BASE"),
        (f"user=app pass={SECRET}", "user=app"),
        (f"password=b'{SECRET}'", "password"),
        (f"redis-cli -h cache -a {SECRET} ping", "ping"),
        (f"requirepass {SECRET}", "requirepass"),
        (f"ALTER USER app PASSWORD '{SECRET}'", "ALTER USER app"),
        (f"jdbc:oracle:thin:app/{SECRET}@db:1521", "@db:1521"),
        (f"https://files.example.com/a?sv=1&sig={SECRET}&se=2", "&se=2"),
        (f"https://open.feishu.cn/open-apis/bot/v2/hook/{SECRET}", "feishu"),
        (f"map[Authorization:[Basic {SECRET}] X-Api-Key:[{SECRET}] Accept:[*/*]]", "Accept:[*/*]"),
        (f"Authorization: {SECRET}", "Authorization"),
        (f"    routing_key: {SECRET}", "routing_key"),
        (f"rejected token: {SECRET} for bob", "for bob"),
        (f"the password is {SECRET}，密码是{SECRET}", "密码是"),
        (f"hvs.{SECRET}abcdefghijk was revoked", "was revoked"),
        (f"dckr_pat_{SECRET}abcdefghijk was revoked", "was revoked"),
        (f"postgres://app:a/{SECRET}@db/shop", "postgres://app:[redacted]@db/shop"),
        (f"postgres://app:{SECRET}/a@b@db/shop", "postgres://app:[redacted]@db/shop"),
        (f"amqp://app:12/{SECRET}@mq", "@mq"),
        (f"mysql://app@tenant:{SECRET}@db", "@db"),
        (f"app:a/b@{SECRET}@tcp(db:3306)/shop", "app:[redacted]@tcp(db:3306)"),
        (rf'{{"dsn":"redis:\/\/app:{SECRET}@cache\/0"}}', r"@cache\/0"),
        (rf'{{"dsn":"redis:\/\/app:a\/{SECRET}@cache\/0"}}', r"@cache\/0"),
        (rf'{{"dsn":"redis://app:a\"{SECRET}\u0040cache"}}', "cache"),
        (f"dsn=redis%3A%2F%2Fapp%3A{SECRET}%40cache", "%40cache"),
        (f"GET /in?next=%2Fcb%3Faccess_token%3D{SECRET}%26page%3D2", "%26page%3D2"),
        (f"GET /in?next=%252Fcb%253Fapi_key%253D{SECRET}&page=2", "&page=2"),
        (f"body=%7B%22password%22%3A%22{SECRET}%22%2C%22user%22", "%22user%22"),
        (f"header=Bearer%20{SECRET}&page=2", "&page=2"),
        (rf"body={{\x22password\x22:\x22{SECRET}\x22,\x22user\x22:\x22bob\x22}}", "bob"),
        (rf"/cb?token\u003d{SECRET}\u0026page\u003d2", "page"),
        (json.dumps(json.dumps(json.dumps({"token": f'a"{SECRET}', "user": "bob"}))), "bob"),
        (f'{{"X-Auth-Token":["{SECRET}"],"Accept":["*/*"]}}', '"Accept":["*/*"]'),
        (f'http.Header{{"X-Auth-Token":[]string{{"{SECRET}"}}}}', "X-Auth-Token"),
        (f"map[X-Auth-Token:[{SECRET}] Accept:[*/*]]", "Accept:[*/*]"),
        (f'{{"Cookie":["sid={SECRET}"]}}', "Cookie"),
        (f"[('x-api-key', '{SECRET}'), ('accept', 'json')]", "('accept', 'json')"),
        (f"[(b'authorization', b'Basic {SECRET}'), (b'host', b'cart')]", "b'Basic [redacted]'), (b'host', b'cart')"),
        (f"DB_PASSWORD_PROD={SECRET} DB_HOST=db", "DB_HOST=db"),
        (f"API_KEY_EU_WEST={SECRET} DB_HOST=db", "DB_HOST=db"),
        (f'{{"passwordOld": "{SECRET}", "dbPass": "{SECRET}"}}', "dbPass"),
        (f'{{"api_keys": ["{SECRET}", "{SECRET}"], "user": "bob"}}', '"], "user": "bob"'),
        (f'{{"X-Auth-Token": ["{SECRET}", "{SECRET}"], "user": "bob"}}', '"], "user": "bob"'),
        (f"datasource.password.orders={SECRET} REDIS_PASSWORD_CACHE: {SECRET}", "REDIS_PASSWORD_CACHE"),
        (f"Proxy-Authorization: Negotiate {SECRET}", "Negotiate"),
        (f"token_github={SECRET} user=bob", "user=bob"),
        (f"Server=db; Uid=app; Pwd={SECRET}; Database=shop", "Database=shop"),
        (f"Server=db;PWD={{a b;{SECRET}}};Database=shop", "Server=db"),
        (f"password=a&{SECRET} user=bob", "user=bob"),
        (f"/in?password=a&{SECRET}&user=bob", "&user=bob"),
        (f"password=a'{SECRET} user=bob", "user=bob"),
        (f"password: a1,{SECRET}", "password"),
        (f'<add key="SmtpPassword" value="{SECRET}"/>', "SmtpPassword"),
    ],
)
def test_a_secret_goes_and_its_surroundings_stay(text, kept):
    redacted = redact(text)
    assert SECRET not in redacted
    assert MASK in redacted
    assert kept in redacted
    assert redact(redacted) == redacted


@pytest.mark.parametrize(
    "text",
    [
        "Access denied for user 'app'@'10.0.0.4' (using password: YES)",
        "invalid token: signature has expired",
        "prompt_tokens=512 max_tokens: 4096",
        "http://db:5432/shop and ops@example.com",
        '{"url":"http://db:5432","owner":"ops@example.com"}',
        "task-runner-5f6585d649-fnmft is not ready",
        "Bearer authentication failed",
        "mysql --port 3306 -P3306",
        "密码错误，请重试",
        "failed to get token: 401 Unauthorized",
        'failed to refresh token: Post "https://auth/x": i/o timeout',
        "error fetching credentials: NoCredentialProviders: no valid providers",
        "Error: secret: db-creds not found",
        "failed to verify signature: crypto/rsa: verification error",
        "auth-token: errors 0.1% → 38%",
        "POST /oauth/token: 503",
        "time_to_first_token=520ms has_password=true",
        "proxy_pass: http://upstream bypass=1",
        "sk-learn-serving-7d9f8b6c5-abcde restarted",
        "http://gateway:8080?email=bob@example.com",
        "mysqld started with -pid-file=/run/mysqld.pid",
        "sudo: bob : TTY=pts/0 ; PWD=/home/bob ; USER=root",
        "DB_PASSWORD_FILE=/run/secrets/db TOKEN_TTL_SECONDS=3600 SECRET_NAME=db-creds",
        "token_type=Bearer token_expires_at=2026-03-14T10:00:00Z password_policy=strict secret_name=a1b2c3d4e5f6",
        'curl -H "Authorization: Bearer $(cat /run/token)"',
        "token_bucket_refill=250ms password_attempts=3",
        "http://gateway:8080/users/bob@example.com",
        "docker-pullable://registry:5000/cart@sha256:0a1b2c",
        "http://[::1]:8080/users/bob@example.com",
        "postgres://db:5432/shop?user=bob@example.com",
        'required fields: ["password", "email", "name"]',
        "https://cart/search?q=basic+authentication",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text


def test_a_secret_from_the_settings_is_hidden_whatever_it_looks_like():
    hide("correct-horse-battery")
    hide("root")
    assert redact("root said correct-horse-battery") == f"root said {MASK}"


def test_a_setting_is_hidden_though_its_value_is_a_plain_word():
    assert redact("  client_secret: changeme\npassword: letmein") == f"  client_secret: {MASK}\npassword: {MASK}"


@pytest.mark.parametrize(
    "name",
    [
        "MIMIR_TOKEN",
        "Authorization",
        "X-Api-Key",
        "db_password",
        "accessToken",
        "DB_PASSWORD_PROD",
        "passwordHash",
        "pwd",
    ],
)
def test_a_secrets_name_means_the_same_in_a_field_a_setting_and_a_line(name):
    assert is_secret(name, "letmein")
    assert may_name_a_credential(name)
    assert SECRET not in redact(json.dumps({name: SECRET}))


def test_names_and_values_that_are_no_secrets():
    assert not any(map(names_a_secret, ["X-Scope-OrgID", "tokens_per_day", "url", "password_changed_at", "bypass"]))
    assert not is_secret("has_password", "true")
    assert not is_secret("token_github", "revoked")
    assert is_secret("token_github", SECRET)
    assert is_secret("API key", "letmein")


def test_what_the_config_sends_out_is_suspect_sooner():
    assert all(map(may_name_a_credential, ["X-Auth", "SSH_KEY", "sessionId", "GITHUB_PAT", "X-Authentication"]))
    assert not any(map(may_name_a_credential, ["KEYSPACE", "Author", "PATH", "X-Scope-OrgID"]))


@given(st.text(), st.text(alphabet="abcXYZ0123456789", min_size=8, max_size=40))
def test_a_labelled_password_never_survives(noise, password):
    assert f"password={password}" not in redact(f"{noise}\npassword={password}\n{noise}")

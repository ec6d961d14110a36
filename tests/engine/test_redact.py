import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.redact import MASK, hide, names_a_secret, redact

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


def test_names_of_secrets():
    assert all(map(names_a_secret, ["MIMIR_TOKEN", "Authorization", "X-Api-Key", "db_password"]))
    assert not any(map(names_a_secret, ["X-Scope-OrgID", "tokens_per_day", "url"]))


@given(st.text(), st.text(alphabet="abcXYZ0123456789", min_size=8, max_size=40))
def test_a_labelled_password_never_survives(noise, password):
    assert f"password={password}" not in redact(f"{noise}\npassword={password}\n{noise}")

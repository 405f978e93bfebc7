"""Seeded notes to tune on. Values are drawn at run time, so this file holds no secret."""

import base64
import random
import string
import textwrap

from shapes import build
from vendor_examples import EXAMPLES

# In the templates, `§` is the value.
PLACES = (
    "Deploy failed until I used §.",
    "- `§` still works",
    "```sh\n./release.sh §\n```",
    "| service | value |\n|---|---|\n| ci | § |",
    "<!-- § -->",
    "---\ndescription: Rotated § today\n---\n\nBody.",
    "> Pasted from the chat (§), to be revoked.",
    '{"value": "§"}',
    "**§**",
)
PASSWORDS = (
    "postgres://app:§@db.prod.internal:5432/app",
    "`redis://:§@cache-1:6379/0`",
    "mongodb+srv://svc:§@cluster0.ab1cd.mongodb.net/?retryWrites=true",
    "[dashboard](https://ops:§@grafana.corp.io/d/1)",
    "app:§@tcp(10.0.0.4:3306)/orders",
    "sqlplus billing/§@ORCL",
    "Server=db;Database=app;User Id=sa;Password=§;Encrypt=true",
    "Driver={ODBC};UID=report;PWD=§;",
    "jdbc:postgresql://db/app?user=app&password=§&ssl=true",
    "host=db user=app password=§ dbname=app",
    "db.internal:5432:app:app:§",
    "DB_PASSWORD=§",
    "export SMTP_PASS='§'",
    "PGPASSWORD=§ psql -h db",
    "ENV ADMIN_PASSWORD §",
    '$env:DB_PASSWORD = "§"',
    "database:\n  user: app\n  password: §\n  port: 5432",
    "- name: DB_PASSWORD\n  value: §",
    '{"user": "app", "password": "§"}',
    'const dbPassword = "§";',
    'password: str = "§"',
    "'password' => '§',",
    "define('DB_PASSWORD', '§');",
    "spring.datasource.password=§",
    "password = §",
    "<password>§</password>",
    '<add key="SmtpPassword" value="§" />',
    'conn = connect(user="app", passwd="§")',
    'requests.get(url, auth=("bot", "§"))',
    'smtp.login("mailer", "§")',
    "machine ftp.corp.io login deploy password §",
    "requirepass §",
    "CREATE USER app WITH PASSWORD '§';",
    "ALTER USER 'app'@'%' IDENTIFIED BY '§';",
    "mysql -u root -p§ orders",
    "`mysqldump -h db -uapp -p'§' app`",
    "curl -s -u admin:§ https://ci.corp.io/api",
    "curl --user 'admin:§' https://ci.corp.io",
    "sshpass -p '§' ssh -p 2222 deploy@bastion",
    "redis-cli -h cache -a § ping",
    "docker login -u bot -p § registry.corp.io",
    "echo '§' | docker login -u bot --password-stdin",
    "sqlcmd -S db -U sa -P §",
    "ldapsearch -x -D cn=admin \\\n  -w § -b dc=corp",
    "wget --user=bot --password=§ https://files.corp.io/a",
    "mongosh --username app --password §",
    "keytool -list -storepass § -keystore a.jks",
    "openssl pkcs12 -in a.p12 -passin pass:§",
    "htpasswd -b .htpasswd ops §",
    "smbclient //nas/share -U ops%§",
    "The staging password is §.",
    "The password for the reporting user on the replica is `§`.",
    "Reset the admin password to § after the incident.",
    "Password was changed to § on Monday.",
    "Rotated the root password. The new one is §.",
    "Log in as admin with password § and open the settings.",
    "Log in with admin / § on staging.",
    "Grafana creds: `viewer:§`",
    "Use § as the password.",
    "§ is the wifi password.",
    "**Password:** §",
    "- Password (staging): §",
    "user: ops, pass: §",
    "pw: §",
    "The keystore passphrase is “§”.",
    "A senha do banco é §",
    "The VPN password is\n§ until Friday.",
    "| Password | § |",
    "| Host | User | Password |\n|---|---|---|\n| db1 | app | § |",
    "<!-- temp password § -->",
)
TOKENS = (
    "Authorization: Bearer §",
    'curl -H "Authorization: Token §" https://api.corp.io',
    "curl -H 'X-Api-Key: §' https://api.corp.io",
    "PRIVATE-TOKEN: §",
    'headers = {"Authorization": "Bearer §"}',
    "Cookie: theme=dark; sessionid=§",
    "Set-Cookie: sid=§; Path=/; HttpOnly",
    "curl -b 'session=§' https://app.corp.io",
    "https://bucket.s3.amazonaws.com/a.csv?X-Amz-Expires=60&X-Amz-Signature=§",
    "[report](https://acct.blob.core.windows.net/c/r.pdf?sv=2024-05-04&sig=§&sp=r)",
    "https://api.corp.io/v1/items?api_key=§&page=2",
    "https://maps.corp.io/tiles?key=§",
    "https://fn.azurewebsites.net/api/run?code=§",
    "git clone https://§@git.corp.io/team/app.git",
    "AWS_SECRET_ACCESS_KEY=§",
    "aws configure set aws_secret_access_key §",
    "DD_API_KEY=§",
    "MAPS_KEY=§",
    "client_secret: §",
    "secret_key_base: §",
    '"accessToken": "§"',
    'apiKey := "§"',
    "//registry.corp.io/:_authToken=§",
    "AccountName=a;AccountKey=§;EndpointSuffix=core.windows.net",
    "deploy --token § --prod",
    "gh secret set DEPLOY_TOKEN --body §",
    "vault login §",
    "The API key is §.",
    "They issued a new token, §, for the importer.",
    "New token for the billing job: §",
    "The webhook signing secret is `§`.",
    "Token:\n\n```\n§\n```",
    "| Name | Value |\n|---|---|\n| `SEARCH_API_KEY` | `§` |",
)
CLEAN = (
    "The cache key is {h64}.",
    "Idempotency key: {uuid}",
    "The key is {uuid}.",
    "key: build-arm64-{h40}",
    "Needs a user, password, OAuth2 client and sha256sum.",
    "Fixed the token refresh in {h40}.",
    "Password reset shipped in commit {h7}.",
    "The API key id is {uuid}.",
    "Object key `uploads/{h32}.png` in the bucket.",
    "image@sha256:{h64}",
    '"integrity": "sha512-{b86}=="',
    "Host key fingerprint: SHA256:{b43}",
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5{b48}",
    "STRIPE_PUBLISHABLE_KEY=pk_live_{a40}",
    "Customer cus_{a14} paid with pi_{a24}.",
    "next_page_token={a32}",
    "password_hash: $2b$12${a53}",
    "-----BEGIN PUBLIC KEY-----\n{b64}\n{b64}\n-----END PUBLIC KEY-----",
    "A key file starts with `-----BEGIN " + "PRIVATE KEY-----` and must stay out of git.",
    "DB_PASSWORD=$DB_PASSWORD",
    "password: ${{ secrets.DB_PASSWORD }}",
    'password = os.environ["DB_PASSWORD"]',
    "token = get_token(user)",
    "apiKey: process.env.API_KEY",
    "export TOKEN=$(cat ~/.token)",
    "password: op://prod/db/password",
    "password: !vault |",
    "secret: arn:aws:secretsmanager:eu-west-1:{d12}:secret:app-{a6}",
    "PASSWORD_FILE=/run/secrets/db",
    "private_key: ~/.ssh/id_ed25519",
    "secretName: app-tls-2",
    "existingSecret: prod-db-2",
    "connect(password=db_password)",
    "password: string;",
    "API_KEY=your-api-key-here",
    "Authorization: Bearer <token>",
    "Authorization: Bearer YOUR_ACCESS_TOKEN",
    "Tokens look like ghp_" + "x" * 36,
    "The old key (sk-ant-api03-{a6}...) was revoked.",
    "password: ********",
    "POSTGRES_PASSWORD=postgres",
    "POSTGRES_PASSWORD=mysecretpassword",
    "amqp://guest:guest@localhost:5672",
    "postgres://user:password@host:5432/db",
    "postgres://app:<redacted: password>@db/app",
    "mysql -u root -p orders",
    "docker run -p 8080:80 -u 1000:1000 app",
    "mkdir -p build2 && ssh -p 2222 deploy@bastion.corp.io",
    "The task-list-rendering-and-risk-assessment-{d6} branch is merged.",
    "The password is stored in 1Password.",
    "The password is required, and the token is valid for 24h.",
    "The password is base64-encoded.",
    "Password hashing is Argon2id.",
    "The password is hashed with PBKDF2-SHA256.",
    "Password: see the runbook",
    "The password must be 12+ characters.",
    "The password was rotated on 2026-03-04.",
    "The password is `DB_PASSWORD` in the vault.",
    "Login with OAuth2/OIDC works again.",
    "All tests pass: 1432 in 12.5s.",
    "max_tokens: 4096",
    "Write to support@corp.io or jane@example.com.",
    "Co-authored-by: A <{d7}+a@users.noreply.github.com>",
    "git@github.com:team/app.git and lodash@4.17.21 and logo@2x.png",
    "Built in /home/runner/work/app and /Users/<name>/src.",
    "GET /api/users/{d4}/orders",
    "Pay with 4242 4242 4242 4242 in the sandbox.",
    "Call +1 202 555 0143 in examples.",
    "The call returned at 17{d8} from 10.20.{d2}.{d2} (run {d11}).",
    "Released 2026-03-04 12:30:45 +0100 with +120 -45 lines.",
)
WORDS = ("maple", "otter", "winter", "falcon", "copper", "banjo", "tundra", "mango", "harbor", "pepper")
NAMES = ("marta", "okafor", "lindqvist", "priya", "tomasz", "haddad", "yuki", "ferreira")


def notes(seed: int) -> list[tuple[str, str, list[str]]]:
    """Each note as its category, its text, and the values that must be gone."""
    rng = random.Random(seed)
    made = []
    for _, example in EXAMPLES:
        for place in rng.sample(PLACES, 3):
            written = build(example, rng.choice)
            value = written.partition("«")[2].partition("»")[0] or written
            made.append(("vendor", place.replace("§", written.replace("«", "").replace("»", "")), [value]))
    for armour in ("", "RSA ", "EC ", "OPENSSH ", "ENCRYPTED "):
        for line_end in ("\n", "\\n", "\r\n", "\n> "):
            lines = textwrap.wrap(base64.b64encode(rng.randbytes(230)).decode(), 64)
            block = [f"-----BEGIN {armour}PRIVATE KEY-----", *lines, f"-----END {armour}PRIVATE KEY-----"]
            made.append(("vendor", line_end.join(block), lines))
    for _ in range(5):
        for templates, draw in ((PASSWORDS, _password), (TOKENS, _token)):
            for template in templates:
                value = draw(rng)
                made.append(("context", template.replace("§", value), [value]))
        made += [("clean", build(template, rng.choice), []) for template in CLEAN]
    for _ in range(15):
        made += [("personal", template.replace("§", value), [value]) for template, value in _personal(rng)]
    return [(category, text + "\n", values) for category, text, values in made]


def _password(rng: random.Random) -> str:
    """Half are made up as a person would, half are generated."""
    word, other, third = rng.sample(WORDS, 3)
    made_up = (
        f"{word.title()}{rng.randint(1990, 2030)}!",
        f"{word}{rng.randint(10, 99)}",
        f"{word}-{other}-{third}",
        f"{word.title()}{other.title()}{rng.randint(1, 9)}",
        f"{word.replace('o', '0').replace('a', '4')}_{other}{rng.randint(1, 99)}",
        f"{word.title()}#{rng.randint(10, 999)}",
    )
    if rng.random() < 0.5:
        return rng.choice(made_up)
    symbols = "".join(rng.choices(string.ascii_letters + string.digits + "!#%^*_-+", k=rng.randint(8, 20)))
    return build("{a2}", rng.choice) + symbols + build("{a1}", rng.choice)


def _token(rng: random.Random) -> str:
    return build(rng.choice(("{a32}", "{h32}", "{h64}", "{a1}{u41}{a1}", "{l24}", "{a20}")), rng.choice)


def _personal(rng: random.Random) -> list[tuple[str, str]]:
    first, last = rng.sample(NAMES, 2)
    card = build(rng.choice(("45{d13}", "53{d13}")), rng.choice)
    doubled = sum(sum(divmod(int(d) * (2 - i % 2), 10)) for i, d in enumerate(card))
    card += str(-doubled % 10)
    account = build("{d18}", rng.choice)
    iban = f"DE{98 - int(account + '131400') % 97:02}{account}"
    shapes = (
        ("Reach the owner on §.", "+44 79{d2} {d6}"),
        ("On call: §", "+1 (415) 7{d2}-{d4}"),
        ("Her number is §.", "(312) 6{d2}-{d4}"),
        ("| Phone | § |", "0171 {d7}"),
        ("WhatsApp §", "+55119{d8}"),
        ("The form had § in it.", "5{d2}-4{d1}-7{d3}"),
        ("NI number §", "JK {d2} {d2} {d2} B"),
        ("Passport no. §", "P{d8}"),
    )
    return [
        ("Ask § about it.", f"{first}.{last}@gmail.com"),
        ("Author: A <§>", f"{first}{rng.randint(1, 99)}@proton.me"),
        ("[mail](mailto:§)", f"{last}@northwind-labs.de"),
        ("Logs are in /Users/§/Library/Logs.", first),
        ("`/home/§/src/app`", last),
        ("C:\\Users\\§\\AppData", f"{first}.{last}"),
        ("Charged § twice.", card),
        ("Card §, exp 04/29", " ".join(textwrap.wrap(card, 4))),
        ("Refund to §.", iban),
        ("IBAN: § EUR", " ".join(textwrap.wrap(iban, 4))),
        *((template, build(shape, rng.choice)) for template, shape in shapes),
    ]

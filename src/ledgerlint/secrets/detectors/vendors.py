"""The table of tokens with a shape of their own. Each row has an example in `benchmarks/secrets/vendor_examples.py`."""

import re
from functools import cache
from typing import NamedTuple

from ledgerlint.markdown.text import ascii_pattern

ALPHABETS = {
    "a": "A-Za-z0-9",
    "b": "A-Za-z0-9+/",  # base64
    "d": "0-9",
    "h": "0-9a-fA-F",
    "l": "a-z0-9",
    "u": "A-Za-z0-9_-",  # base64 for URLs
    "w": "A-Za-z0-9_",
    "x": "A-Za-z0-9+/=_-",  # either base64, with padding
    "C": "A-Z0-9",
}
SLOT = r"\{([a-zA-Z])(\d+)\}"
UUID = "{h8}-{h4}-{h4}-{h4}-{h12}"


class Vendor(NamedTuple):
    """One shape of token. A slot such as `{a36}` stands for 36 characters of alphabet `a`."""

    kind: str
    """The name in findings and markers. Of two rows that match, the earlier gives it."""
    cue: str
    """A literal that every such token holds. The pattern is compiled only once the cue is seen."""
    pattern: str
    """A regex with slots. If it ends in a capturing group, only that is redacted."""


@cache
def compiled(vendor: Vendor) -> re.Pattern[str]:
    """The vendor's regex. A slot gives the least length, because vendors lengthen their tokens."""
    pattern = vendor.pattern.replace("{uuid}", UUID)
    body = ascii_pattern(SLOT).sub(lambda slot: f"[{ALPHABETS[slot[1]]}]{{{slot[2]},}}+", pattern)
    # A token starts a word, or follows an escape such as `\n` or `%3D`, and takes the rest of its run.
    return ascii_pattern(rf"(?:(?<![A-Za-z0-9])|(?<=\\[nt])|(?<=%[23][0-9A-F])){body}(?>[\w-]*[A-Za-z0-9])?+")


def _azure(offset: int, signature: str) -> str:
    """The pattern of a base64 key that has the signature at this offset, and a checksum after it."""
    return f"(?<![+/])[A-Za-z0-9+/]{{{offset}}}{signature}[A-Za-z0-9+/]{{6}}(?![A-Za-z0-9+/])={{0,2}}"


VENDORS = (
    # Code hosts, CI and code quality
    Vendor("github-token", "gh", "gh[pousr]_{a30}"),
    Vendor("github-token", "ghs_", r"ghs_{d1}_{u10}\.{u10}\.{u10}"),
    Vendor("github-token", "github_pat_", "github_pat_{w30}"),
    Vendor("gitlab-token", "gl", r"gl(?:pat|dt|rtr?|cbt|ptt|ft|imt|agent|oas|soat|ffct|wt)-{u20}(?:\.{l2}){0,2}"),
    Vendor("gitlab-token", "GR1348941", "GR1348941{u20}"),
    Vendor("gitlab-session", "_gitlab_session=", "_?gitlab_session=({u32})"),
    Vendor("bitbucket-token", "ATBB", "ATBB{a24}"),
    Vendor("bitbucket-token", "BBDC-", "BBDC-{x30}"),
    Vendor("atlassian-token", "TT3x", "AT[AC]TT3x{x30}"),
    Vendor("sourcegraph-token", "sgp_", "sgp_(?:{h16}_|local_)?{h40}"),
    Vendor("circleci-token", "CCIP", "CCIP(?:AT|RJ)_{w30}"),
    Vendor("buildkite-token", "bk", "bk(?:ua|aa|ct|ar|pt|pat|ps)_{u30}"),
    Vendor("harness-token", "at.", r"[ps]at\.{u22}\.{h24}\.{a20}"),
    Vendor("sonar-token", "sq", "sq[upa]_{h40}"),
    Vendor("snyk-token", "snyk_", r"snyk_[us]at\.{u8}(?>\.{u8})++"),
    Vendor("octopus-key", "API-", "API-{C26}"),
    # Clouds
    Vendor("aws-access-key", "IA", "A(?:KI|SI|BI)A{C16}"),
    Vendor("aws-session-token", "IQoJ", "IQoJb3Jp{b60}=*"),
    Vendor("aws-session-token", "FwoG", "FwoGZXIv{b60}=*"),
    Vendor("aws-bedrock-key", "ABSK", "ABSK{b60}=*"),
    Vendor("aws-bedrock-key", "bedrock-api-key-", "bedrock-api-key-{x40}"),
    Vendor("amazon-mws-token", "amzn.mws.", r"amzn\.mws\.{uuid}"),
    Vendor("google-api-key", "AIza", "AIza{u30}"),
    Vendor("google-api-key", "AQ.", r"(?<![.-])AQ\.{u30}"),
    Vendor("google-oauth-secret", "GOCSPX-", "GOCSPX-{u24}"),
    Vendor("google-oauth-token", "ya29.", r"ya29\.(?:[a-z]\.)?{u30}"),
    Vendor("google-oauth-token", "1//0", "1//0{u36}"),
    Vendor("firebase-server-key", ":APA91", r"AAAA[\w-]{7}:APA91{u60}"),
    Vendor("azure-client-secret", "Q~", r"[\w.~-]{3}\dQ~[\w.~-]{30,}(?<!\.)"),
    Vendor("azure-key", "JQQJ9", "(?<![+/])[A-Za-z0-9+/]{32,52}JQQJ9{b20}=*"),
    Vendor("azure-storage-key", "+A", _azure(76, r"\+ASt")),
    # Azure's older keys carry the service's signature at a fixed place, before a checksum.
    Vendor("azure-key", "ACDb", _azure(76, "ACDb")),
    Vendor("azure-key", "APIM", _azure(76, "APIM")),
    Vendor("azure-key", "+A", _azure(76, r"\+A(?:Ba|MC)")),
    Vendor("azure-key", "+A", _azure(33, r"\+A(?:Sb|Eh|Rm)")),
    Vendor("azure-key", "AIoT", _azure(33, "AIoT")),
    Vendor("azure-key", "AzCa", _azure(33, "AzCa")),
    Vendor("azure-key", "AZEG", _azure(33, "AZEG")),
    Vendor("azure-key", "AzSe", _azure(42, "AzSe")),
    Vendor("azure-key", "+ACR", _azure(42, r"\+ACR")),
    Vendor("azure-function-key", "AzFu", r"(?<![_-])[\w-]{44}AzFu{u6}=*"),
    Vendor("alibaba-access-key", "LTAI", "LTAI{a16}"),
    Vendor("tencent-secret-id", "AKID", "AKID{a32}"),
    Vendor("yandex-key", "AQVN", "AQVN{u35}"),
    Vendor("digitalocean-token", "_v1_", "do[por]_v1_{h40}"),
    Vendor("cloudflare-token", "cf", "cf(?:ut|at|k)_{a40}"),
    Vendor("cloudflare-origin-key", "v1.0-", r"v1\.0-{h24}-{h100}"),
    # Model providers and their tooling
    Vendor("anthropic-key", "sk-ant-", "sk-ant-{u24}"),
    Vendor("openrouter-key", "sk-or-", "sk-or-v1-{a32}"),
    Vendor("langfuse-key", "sk-lf-", "sk-lf-{uuid}"),
    Vendor("openai-key", "sk-", "sk-(?:proj|svcacct|admin|None|service)-{u24}"),
    Vendor("openai-key", "T3BlbkFJ", r"sk-[\w-]{10,80}T3BlbkFJ{u10}"),
    Vendor("api-key", "sk-", r"(?<!-)sk-(?:[a-z]{2,8}\d{0,2}-)?{a20}"),
    Vendor("huggingface-token", "hf_", "hf_{a30}"),
    Vendor("huggingface-token", "hf_", r"hf_(?:oauth|jwt)_{u30}(?:\.{u8}){0,2}"),
    Vendor("huggingface-token", "api_org_", "api_org_{a30}"),
    Vendor("groq-key", "gsk_", "gsk_{a32}"),
    Vendor("xai-key", "xai-", "xai-{a40}"),
    Vendor("perplexity-key", "pplx-", "pplx-{a40}"),
    Vendor("replicate-token", "r8_", "r8_{a30}"),
    Vendor("fireworks-key", "fw_", "fw_{a22}"),
    Vendor("together-key", "tgp_v1_", "tgp_v1_{u36}"),
    Vendor("cerebras-key", "csk-", "csk-{l40}"),
    Vendor("nvidia-key", "nvapi-", "nvapi-{u40}"),
    Vendor("anyscale-key", "esecret_", "esecret_{a20}"),
    Vendor("voyage-key", "pa-", "(?<!-)pa-{u43}"),
    Vendor("jina-key", "jina_", "jina_{u40}"),
    Vendor("pinecone-key", "pcsk_", "pcsk_{w40}"),
    Vendor("langsmith-key", "lsv2_", "lsv2_(?:pt|sk)_{a30}"),
    Vendor("llamacloud-key", "llx-", "llx-{a40}"),
    Vendor("wandb-key", "wandb_v1_", "wandb_v1_{w40}"),
    Vendor("tavily-key", "tvly-", "tvly-(?:dev-|prod-)?{a24}"),
    Vendor("firecrawl-key", "fc-", "(?<!-)fc-{h32}"),
    Vendor("apify-token", "apify_api_", "apify_api_{a30}"),
    Vendor("runpod-key", "rpa_", "rpa_{a40}"),
    Vendor("composio-key", "ak_", "(?<![_-])o?ak_{u20}"),
    Vendor("composio-key", "uak_", "(?<![_-])uak_{u40}"),
    Vendor("e2b-key", "e2b_", "e2b_{h40}"),
    # Package and container registries
    Vendor("npm-token", "npm", "npms?_{a30}"),
    Vendor("pypi-token", "pypi-", "pypi-Ag{u40}"),
    Vendor("rubygems-key", "rubygems_", "rubygems_{h40}"),
    Vendor("crates-token", "cio", r"cio[A-Za-z0-9]{32}(?![\w+/])"),
    Vendor("nuget-key", "oy2", "oy2{l40}"),
    Vendor("clojars-token", "CLOJARS_", "CLOJARS_{l50}"),
    Vendor("docker-token", "dckr_", "dckr_[po]at_{u20}"),
    Vendor("docker-swarm-token", "SWM", "SWM(?:TKN|KEY)-1-{x40}"),
    Vendor("jfrog-key", "AKCp", "AKCp{a50}"),
    Vendor("jfrog-token", "cmVmdGtu", "cmVmdGtu{a40}"),
    # Chat and webhooks
    Vendor("slack-token", "xox", r"xox(?:e\.xox)?[abceoprs]-{d1}-{u16}"),
    Vendor("slack-token", "xoxd-", r"xoxd-[\w%+/=-]{30,}"),
    Vendor("slack-token", "xapp-", r"(?:xoxe\.)?xapp-{d1}-{u24}"),
    Vendor("slack-token", "xwfp-", "xwfp-{u20}"),
    Vendor(
        "slack-webhook", "hooks.slack.com", r"hooks\.slack\.com/(?:services|workflows|triggers)/((?:{a6}/){2,3}{a16})"
    ),
    Vendor("discord-webhook", "/webhooks/", r"discord(?:app)?\.com/api/(?:v\d+/)?webhooks/({d15}/{u40})"),
    Vendor("discord-token", ".", r"(?<![_-])[MNO][\w-]{22,27}\.[\w-]{6}\.{u27}"),
    Vendor("telegram-token", ":A", r"(?:bot)?(\d{8,12}:A{u33})"),
    Vendor(
        "teams-webhook",
        "office.com/webhook",
        r"office\.com/webhook(?:b2)?/([\w@-]{36,80}/IncomingWebhook/{a32}(?:/{u30})*)",
    ),
    Vendor("zapier-webhook", "hooks.zapier.com", r"hooks\.zapier\.com/hooks/catch/({d4}/{a5})"),
    Vendor("feishu-webhook", "/bot/v2/hook/", "bot/v2/hook/({uuid})"),
    Vendor("matrix-token", "syt_", "syt_{a2}_{a20}_{a6}"),
    Vendor("facebook-token", "EAA", "(?<![+/])EAA[A-Za-z0-9]{60,}+(?![+/=])"),
    Vendor("twitter-token", "AAAAAAAAAAAAAAAAAAA", "(?<![+/])A{19,22}[B-Za-z0-9][A-Za-z0-9%]{60,}+(?![+/=])"),
    # Payments and commerce
    Vendor("stripe-key", "k_", "[sr]k_(?:live|test|prod|org)_{a16}"),
    Vendor("stripe-key", "rkcs_", "rkcs_(?:[a-z]{4}_)?{a16}"),
    Vendor("webhook-secret", "whsec_", "whsec_{b24}=*"),
    Vendor("api-key", "sk_", "sk_{a32}"),
    Vendor("square-token", "sq0", "sq0(?:atp|csp|csb)-{u22}"),
    Vendor("square-token", "EAAA", "(?<![+/])EAAA{u56}(?![+/=])"),
    Vendor("braintree-token", "access_token$", r"access_token\$(?:production|sandbox)\${l16}\${h32}"),
    Vendor("plaid-token", "access-", "access-(?:production|development|sandbox)-{uuid}"),
    Vendor("paddle-key", "pdl_", "pdl_(?:live|sdbx)_apikey_{w40}"),
    Vendor("flutterwave-key", "FLWSECK", "FLWSECK(?:_TEST)?-{a12}"),
    Vendor("mercadopago-token", "APP_USR-", "APP_USR-{d10}-{d6}-{h32}"),
    Vendor("razorpay-key", "rzp_live_", "rzp_live_{a14}"),
    Vendor("shopify-token", "shp", "shp(?:at|ca|pa|ss|tka)_{a30}"),
    Vendor("shippo-token", "shippo_", "shippo_(?:live|test)_{h40}"),
    Vendor("easypost-key", "EZ", "EZ[AT]K{a50}"),
    Vendor("duffel-token", "duffel_", "duffel_(?:live|test)_{u40}"),
    # Mail, SMS and marketing
    Vendor("sendgrid-key", "SG.", r"SG\.{u16}\.{u30}"),
    Vendor("mailgun-key", "key-", r"(?<![_-])key-[a-z0-9]{32}(?![\w-])"),
    Vendor("mailgun-key", "-", "(?<!-)[0-9a-f]{32}-[0-9a-f]{8}-{h8}"),
    Vendor("mailchimp-key", "-us", r"[0-9a-f]{32}-us\d{1,2}"),
    Vendor("brevo-key", "sib-", "x(?:key|smtp)sib-{a40}-{a12}"),
    Vendor("resend-key", "re_", "(?<!_)re_{a8}_{a20}"),
    Vendor("mailersend-token", "mlsn.", r"mlsn\.{a40}"),
    Vendor("twilio-key", "SK", "SK{h32}"),
    Vendor("telnyx-key", "KEY01", "KEY01{C24}_{a20}"),
    Vendor("hubspot-token", "pat-", r"pat-(?:na|eu|ap)\d-{uuid}"),
    Vendor("salesforce-token", "!A", r"00D{a12}![\w.]{60,}(?<!\.)"),
    # Hosted databases and platforms
    Vendor("supabase-token", "sbp_", "sbp_(?:oauth_|v0_)?{a36}"),
    Vendor("supabase-key", "sb_secret_", "sb_secret_{u20}"),
    Vendor("planetscale-token", "pscale_", "pscale_(?:tkn|pw|oauth)_{u30}"),
    Vendor("neon-key", "napi_", "napi_{a40}"),
    Vendor("neon-password", "npg_", "npg_{a12}"),
    Vendor("aiven-password", "AVNS_", "AVNS_{u16}"),
    Vendor("mongodb-atlas-secret", "mdb_sa_sk_", "mdb_sa_sk_{u30}"),
    Vendor("cockroachdb-key", "CCDB1_", "CCDB1_{w40}"),
    Vendor("xata-key", "xau_", "xau_{a30}"),
    Vendor("databricks-token", "dapi", "dapi{h32}"),
    Vendor("databricks-secret", "dose", "dose{h32}"),
    Vendor("dbt-token", "dbt", "dbt[cu]_{u40}"),
    Vendor("prefect-key", "pn", "pn[ub]_{a36}"),
    Vendor("heroku-key", "HRKU-", "HRKU-{u30}"),
    Vendor("netlify-token", "nf", "nf[pcoub]_{a32}"),
    Vendor("vercel-token", "vc", "vc[pikar]_{a24}"),
    Vendor("vercel-token", "vercel_blob_", "vercel_blob_rw_{w30}"),
    Vendor("fly-token", "fo1_", "fo1_{u40}"),
    Vendor("fly-token", "fm", "fm(?:1[ar]|2)_{x60}"),
    Vendor("render-key", "rnd_", "rnd_{a24}"),
    Vendor("deno-token", "dd", "dd[po]_{a36}"),
    Vendor("pulumi-token", "pul-", "pul-{h40}"),
    Vendor("terraform-token", ".atlasv1.", r"{a14}\.atlasv1\.{x40}"),
    Vendor("tailscale-key", "tskey-", "tskey-{u20}"),
    Vendor("openshift-token", "sha256~", "sha256~{u40}"),
    Vendor("rancher-token", "K10", "K10{h64}::[a-z]+:{a16}"),
    Vendor("mapbox-token", "sk.eyJ", r"sk\.eyJ{u20}\.{u16}"),
    Vendor("contentful-token", "CFPAT-", "CFPAT-{u40}"),
    Vendor("dropbox-token", "sl.", r"sl\.(?:u\.)?{u100}"),
    Vendor("adobe-secret", "p8e-", "p8e-{u32}"),
    # Secret stores and identity
    Vendor("vault-token", "hv", r"hv[sbr]\.{u24}"),
    Vendor("vault-token", "s.", r"(?<![.\w])s\.(?=[A-Za-z]{0,23}\d)[A-Za-z0-9]{24}(?![\w(])"),
    Vendor("vault-token", "b.", r"(?<![.\w-])b\.{u100}"),
    Vendor("doppler-token", "dp.", r"dp\.(?:pt|st|ct|sa|said|scim|audit)\.(?:[\w-]{1,35}\.)?{a36}"),
    Vendor("1password-token", "ops_", "ops_eyJ{x40}"),
    Vendor("1password-secret-key", "A3-", "A3-{C6}(?:-{C5}){4,5}"),
    Vendor("bitwarden-token", ":", r"0\.{uuid}\.{a20}:{b20}=*"),
    Vendor("infisical-token", "st.", r"st\.{uuid}\.{h32}(?:\.{h32})?"),
    Vendor("age-key", "AGE-SECRET-KEY-", "AGE-SECRET-KEY-(?:PQ-)?1{C50}"),
    Vendor("ory-token", "ory_", r"ory_(?:pat|wak|at|rt|st)_{u30}(?:\.{u30})?"),
    # Trackers, documents and monitoring
    Vendor("linear-key", "lin_", "lin_(?:api|oauth)_{a32}"),
    Vendor("notion-token", "ntn_", "ntn_{a40}"),
    Vendor("notion-token", "secret_", "(?<!_)secret_{a40}"),
    Vendor("airtable-token", "pat", r"pat{a14}\.{a60}"),
    Vendor("asana-token", ":", "[12]/{d13}(?:/{d13})?:{h32}"),
    Vendor("trello-token", "ATTA", "ATTA{h64}"),
    Vendor("figma-token", "fig", "fig[dur]_{u36}"),
    Vendor("postman-key", "PMAK-", "PMAK-{h24}-{h30}"),
    Vendor("readme-key", "rdme_", "rdme_{l60}"),
    Vendor("typeform-token", "tfp_", "tfp_{w40}"),
    Vendor("frameio-token", "fio-u-", "fio-u-{u60}"),
    Vendor("sentry-token", "sntry", "sntry[suaim]_{x40}"),
    Vendor("grafana-token", "gl", "gl(?:sa_{a30}|c_{b30}=*)"),
    Vendor("grafana-token", "eyJrIjoi", "eyJrIjoi{b40}=*"),
    Vendor("datadog-token", "dd", "dd(?:pat|app)_{w30}"),
    Vendor("new-relic-key", "NR", "NR(?:AK|AA|II|IQ|RA)-{u24}"),
    Vendor("new-relic-key", "NRAL", "[a-z0-9]{32}[A-Fa-f0-9]{4}NRAL"),
    Vendor("dynatrace-token", "dt0", r"dt0[a-z]\d\d\.{a8}\.{a60}"),
    Vendor("honeycomb-key", "hc", "hc[a-z][im]k_{l50}"),
    Vendor("posthog-key", "ph", "ph[xs]_{a36}"),
    Vendor("launchdarkly-key", "api-", "(?<!-)api-{uuid}"),
    Vendor("launchdarkly-key", "sdk-", "(?<!-)sdk-{uuid}"),
    Vendor("axiom-token", "xa", "xa[ap]t-{uuid}"),
    Vendor("pagerduty-token", "pd", r"pd[ue][su]\+_{u30}"),
    # Formats that belong to no vendor
    Vendor("jwt", "eyJ", r"(?<![\w-][_-])(?<!pk\.)eyJ{u8}\.{u8}\.{u16}(?:\.{u8}){0,2}"),
    Vendor("private-key", "b3BlbnNzaC1rZXktdjE", "b3BlbnNzaC1rZXktdjE{b100}=*"),
    Vendor("private-key", "IBADANBgkq", "MII[A-Za-z0-9+/]{3}IBADANBgkq{b100}=*"),
)

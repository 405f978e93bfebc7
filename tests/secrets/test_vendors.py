"""Every row of the vendor table, run on its own example."""

import base64
import random

import pytest
from shapes import build
from vendor_examples import EXAMPLES

from ledgerlint.secrets.detectors.vendors import VENDORS
from ledgerlint.secrets.redaction import Match, redact, scan


def made(shape):
    return build(shape, random.Random(shape).choice)


def test_every_row_has_an_example():
    assert [kind for kind, _ in EXAMPLES] == [vendor.kind for vendor in VENDORS]


@pytest.mark.parametrize(("kind", "shape"), EXAMPLES)
def test_the_example_is_found_whole_and_named(kind, shape):
    example = made(shape)
    marked = f"Saw {example}." if "«" in example else f"Saw «{example}»."
    text = marked.replace("«", "").replace("»", "")
    assert scan(text) == [Match(marked.index("«"), marked.index("»") - 1, kind, False, True)]
    assert scan(redact(text)) == []


@pytest.mark.parametrize("around", ["`{}`", "a\\n{}", "?x%3D{}", "é{}→", "\ufeff{}\r\n", "_{}_", "({})"])
def test_only_the_token_goes(around):
    assert redact(around.format(made("ghp_{a36}"))) == around.format("<redacted: github-token>")


def test_a_lengthened_token_is_taken_to_its_end():
    assert redact(made("npm_{a90}_{a12} ok")) == "<redacted: npm-token> ok"


@pytest.mark.parametrize("mark", ["...", "..", "…", "****", "••••", "[...]", " (truncated)", "<snip>"])
@pytest.mark.parametrize("shape", ["ghp_{a36}", "sk-ant-api03-{a50}", "glpat-{a20}"])
def test_a_token_before_an_ellipsis_may_be_live_but_needs_judgement(shape, mark):
    token = made(shape)
    assert [(match.end, match.certain) for match in scan(token + mark)] == [(len(token), False)]


@pytest.mark.parametrize("token", [made("ghp_{a12}"), "ghp_" + made("Q{a9}") * 6, "sk_" + made("{h12}") * 5])
def test_a_short_or_padded_token_before_an_ellipsis_is_a_sample(token):
    assert scan(f"join --token {token}... now") == []


@pytest.mark.parametrize("around", ["***{}***", "***Use {}***", "Use {}. Then wait..."])
def test_emphasis_and_a_full_stop_elide_nothing(around):
    assert [match.certain for match in scan(around.format(made("ghp_{a36}")))] == [True]


def test_a_jwt_needs_its_signature_whatever_its_header_starts_with():
    header = base64.urlsafe_b64encode(b'{"kid":"queue-7","alg":"HS256"}').decode().rstrip("=")
    assert scan(made(f"token: {header}.eyJ{{a9}}")) == []
    assert [match.kind for match in scan(made(f"token: {header}.eyJ{{a9}}.{{a43}}"))] == ["jwt"]


def test_an_unknown_vendor_needs_judgement():
    assert scan(made("zork_live_{a40}")) == [Match(0, 50, "token", False, False)]


@pytest.mark.parametrize("armour", ["PRIVATE KEY", "RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\\n", "\n    ", "\n> ", " "])
def test_a_private_key_goes_with_its_armour(armour, line_end):
    lines = [f"-----BEGIN {armour}-----", "{b64}", "{b64}", "{b10}==", f"-----END {armour}-----"]
    assert redact(made(f"a {line_end.join(lines)} b")) == "a <redacted: private-key> b"


def test_a_key_cut_short_leaves_the_prose_after_it():
    text = made("-----BEGIN " + "PRIVATE KEY-----\n{b64}\n{b64}\n\nThat was the key.")
    assert redact(text) == "<redacted: private-key>\n\nThat was the key."


def test_a_putty_key_loses_its_private_lines():
    text = made("Private-Lines: 2\n{b64}\n{b20}\nPrivate-MAC: 00")
    assert redact(text) == "Private-Lines: 2\n<redacted: private-key>\nPrivate-MAC: 00"

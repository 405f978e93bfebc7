"""Redaction leaves headers, tables and links working."""

import random
from urllib.parse import unquote

import pyromark
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from shapes import build

from ledgerlint.markdown.text import splice
from ledgerlint.secrets.redaction import Match, redact, replacements, scan

TOKEN = build("ghp_{a36}", random.Random(1).choice)
GONE = "<redacted: github-token>"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("a: §", "§"),
        ("a: used § twice § # §", "used § twice §"),
        ('a: it\'s "§" in C:\\x', 'it\'s "§" in C:\\x'),
        ("a: one\n  § two\n\n  three", "one § two\nthree"),
        ("a: [x, §, y]", ["x", "§", "y"]),
        ("a:\n  - {b: §}", [{"b": "§"}]),
        ("a:\n  §: b", {"§": "b"}),
        ("a: 'it''s §'", "it's §"),
        ('a: "é\\n§"', "é\n§"),
        ("a: |\n  x §", "x §\n"),
        ("a: &§ b", "&§ b"),
        ("a: &b !!str c §", "c §"),
        ("a:\n- &§ b", "- &§ b"),
    ],
)
@pytest.mark.parametrize(("bom", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_header_keeps_its_meaning(header, expected, bom, line_end):
    text = bom + f"---\n{header}\nz: 1 # kept\n---\n§\n".replace("§", TOKEN).replace("\n", line_end)
    redacted = redact(text)
    assert redacted.startswith(f"{bom}---{line_end}")
    assert redacted.endswith(f"z: 1 # kept\n---\n{GONE}\n".replace("\n", line_end))
    assert repr(yaml.safe_load(redacted.split("---")[1])["a"]) == repr(expected).replace("§", GONE)


def test_a_broken_header_is_redacted_all_the_same():
    assert redact(f"---\na: [{TOKEN}\n---\n") == f"---\na: [{GONE}\n---\n"


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(st.data())
def test_any_span_of_a_header_can_go(data):
    header = 'a: [b, {c: d}]\ne: "f\\"g" # h\ni: |\n  j\nk: &l m\n  n\no: *l\n'
    text = f"---\n{header}---\nbody\n"
    start = data.draw(st.integers(4, len(header) + 2))
    end = data.draw(st.integers(start + 1, len(header) + 3))
    redacted = splice(text, replacements(text, [Match(start, end, "own", False, True)]))
    assert "<redacted: own>" in redacted
    assert redacted.endswith("\n---\nbody\n")
    yaml.compose(redacted[4:].removesuffix("---\nbody\n"))


def test_a_subset_leaves_the_rest():
    text = f"---\na: {TOKEN} {TOKEN}\n---\n"
    assert splice(text, replacements(text, scan(text)[1:])) == f'---\na: "{TOKEN} {GONE}"\n---\n'


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("|a|§|b|", f"|a|{GONE}|b|"),
        ("|a|pw=Otter{d4}|b|", "|a|pw=<redacted: password> |b|"),
        ("| a | pw=`Ot\\|ter{d4}` | b |", "| a | pw=`<redacted: password>` | b |"),
    ],
)
def test_a_table_keeps_its_columns(row, expected):
    head = "|x|y|z|\n|-|-|-|\n"
    redacted = redact(head + build(row, random.Random(1).choice).replace("§", TOKEN) + "\n")
    assert redacted.replace(" ", "") == f"{head}{expected}\n".replace(" ", "")


@pytest.mark.parametrize(
    "link",
    [
        "[a](https://h.io/?t=§)",
        '[a](https://h.io/(1)/§ "title")',
        "[a](<https://h.io/a b?t=§>)",
        "[a](§)",
        "<https://h.io/?t=§>",
        "[a][r]\n\n[r]: https://h.io/?t=§",
    ],
)
def test_a_link_stays_a_link(link):
    redacted = redact(link.replace("§", TOKEN))
    assert TOKEN not in redacted
    assert GONE in unquote(pyromark.html(redacted).split('href="')[1].split('"')[0])
    assert scan(redacted) == []


def test_an_address_in_brackets_leaves_one_marker():
    assert redact("Ana <ana" + "@gmail.com>") == "Ana <redacted: email>"


PIECES = (
    *(
        "password",
        " is ",
        "=",
        ": ",
        '"',
        "'",
        "`",
        "\n",
        "\r\n",
        " ",
        "|",
        "---\n",
        "](",
        ")",
        "@",
        "://",
        "/",
    ),
    *(
        "token",
        "login",
        " -p",
        "mysql",
        "Cookie",
        "key",
        "/home/",
        "é",
        "\ud800",
        "<",
        ">",
        "\\",
        "+44",
        "|-|-|",
    ),
    *(TOKEN, GONE, TOKEN[4:14], "7911", "ana", "gmail.com"),
)


def test_any_mix_gives_ordered_spans_and_redacts_once():
    rng = random.Random(1)
    for _ in range(2000):
        text = "".join(rng.choices(PIECES, k=rng.randint(0, 25)))
        edges = [edge for match in scan(text) for edge in match[:2]]
        assert edges == sorted(edges)
        assert all(0 <= edge <= len(text) for edge in edges)
        redacted = redact(text)
        assert redact(redacted) == redacted

"""Entries that cannot both hold are reported as that, and are never called duplicates or offered for merging."""

import pytest

from ledgerlint.markdown.contradictions import Claim, contradictions
from ledgerlint.markdown.similarity import may_disagree

from support import fake_token


def both(template):
    """The two texts of "a {b|c} d"."""
    before, _, rest = template.partition("{")
    middle, _, after = rest.partition("}")
    return [before + choice + after for choice in middle.split("|")]


@pytest.mark.parametrize(
    "template",
    [
        "{Write|Never write} a contract test.",
        "{Always|Never} squash commits before a merge",
        "{Run|Don’t run} migrations at start-up when the pool is cold.",
        "{Do **not** cache|Cache} the price list.",
        "The importer {retries|does not retry} a failed row.",
        "The queue {has|doesn't have} a dead-letter topic.",
        "The client {is|isn't} safe across threads.",
        "Workers {can|cannot} share a connection.",
        "If the lock is held, you {must|must not} wait.",
        "{Enable|Disable} pooling in the worker.",
        "Tracing is {on|off} in production.",
        "Set `strict` to `{true|false}` in the linter.",
        "The request timeout is {30|60} seconds.",
        "Quotes expire after {two|three} days.",
        "The limit in app.toml is {5|10}.",
        "Cap the pool at {20|500}.",
        "Run it with `--workers={4|8}` on the runner.",
        "set `client_max_body_size {20|50}m`",
        "The default branch is `{main|trunk}`.",
        "Prices drift. Round them once.\n\nThe precision is {2|4} digits.",
    ],
)
def test_these_contradict(template):
    one, other = both(template)
    for pair in ((one, other), (other, one)):
        assert len(list(contradictions([Claim(text) for text in pair]))) == 1
        assert may_disagree(*pair)


@pytest.mark.parametrize(
    "template",
    [
        "{Never|Do not} write a contract test.",
        "{Always write|Write} a contract test.",
        "Node {18|20} needs the flag for fetch.",
        "Retry on error {502|503}.",
        "Till {3|4} is by the door.",
        "A {15|30} MB upload returns 201.",
        "A wait of at least {5|9} seconds is enough.",
        "When the status is {404|500}, log the body.",
        "Log the body if the cache {is|is not} warm.",
        "If it rains, it is late, or the van {is|is not} full, call the depot.",
        "the cache {is|is not} warm → log the body",
        "the cache {is|is not} warm -> log the body",
        "Tests that {use|do not use} the clock go last.",
        "Files {in|not in} git get a header.",
        "After {5|30} seconds the job logs a line.",
        "Some tests {are|are not} safe to run twice.",
        "Why {is|is not} the cache shared?",
        "The outage {was|was not} seen by users.",
        "The limit is {1,000|1000} rows.",
        "The limit is {three|3} rows.",
        "The limit is {60 seconds|1 minute}.",
        "One option is `{redis|memcached}`.",
        "Keep `{a.py|b.py}` out of the wheel.",
        'Search the log for "disk {is|is not} ready".',
        "Guard it:\n\n```\nretries = {3|4}\n```",
        "Alert at `load >= {3|4}` on the primary.",
        "It is {fast|not only fast}.",
        "**{Use|Do not use} the cache for:**",
        "**THEN** the exit code is {0|1}",
        "What {is|is not} covered in each tier",
        "See [the chart](https://example.com/view?id={3|5})",
        "If config.py {is|is not} there, write a new one.",
        "Write a new one if ../.env {is|is not} there.",
        "Log the body if the\nRedis cache {is|is not} warm.",
        "Log the body if the cache (in memory) {is|is not} warm.",
        "Log the body if it is late, or the cache {is|is not} warm.",
        "Pick a limit, e.g. set it to {5|10}.",
        "{Stop|Never stop}",
    ],
)
def test_these_can_both_hold(template):
    assert list(contradictions([Claim(text) for text in both(template)])) == []


def learning(text, domain="testing"):
    return ["learning", "--domain", domain, "--evidence", "seen", text]


def fact(title, text):
    return ["fact", "--title", title, "--scope", "convention", text]


def solution(title, fix, symptoms="HTTP 413 from the upload form", context="the proxy"):
    rest = ["--failed", "a restart", "--why", "the proxy refuses large bodies first", "--verified", "seen"]
    return ["solution", "--title", title, "--symptoms", symptoms, "--context", context, "--solution", fix, *rest]


def added(repo, *entries):
    for entry in entries:
        assert repo.run("add", *entry, "--json").json["action"] == "added"
    return repo


def merges(repo):
    return [each for each in repo.run("review", "--json").json["proposals"] if each["action"] == "Merge"]


CHANGE = "a public endpoint changes its response shape -> {write|never write} a contract test"
TIMEOUT = "The timeout for calls from the gateway to the pricing service is {30|60} seconds."
LIMIT = "Set the limit on request bodies to {20|50} MB"


@pytest.mark.parametrize(
    "entries",
    [
        [learning(text) for text in both(CHANGE)],
        [fact(*pair) for pair in zip(("Timeout", "New timeout"), both(TIMEOUT), strict=True)],
        [solution(*pair) for pair in zip("AB", both(LIMIT), strict=True)],
        [solution(*pair) for pair in zip("AB", both("Set request buffering to {true|false}"), strict=True)],
        [
            ["knowledge", "--category", *pair]
            for pair in zip(("Key Decisions", "Known Gotchas"), both(TIMEOUT), strict=True)
        ],
    ],
)
def test_a_contradiction_is_no_duplicate_and_is_not_merged(repo, entries):
    assert (added(repo, *entries).rules(), merges(repo)) == (["contradiction warning"], [])


@pytest.mark.parametrize(
    "entries",
    [
        [learning(text) for text in both("the status of the upstream call is {404|500} -> log the whole body")],
        [learning(*pair) for pair in zip(both(CHANGE), ("python", "go"), strict=True)],
        [fact(*pair) for pair in zip(("Staging", "Production"), both(TIMEOUT), strict=True)],
        [solution(place, fix, context=place) for place, fix in zip(("staging", "live"), both(LIMIT), strict=True)],
        [["lesson", "--category", *pair] for pair in zip(("stack:go", "stack:java"), both(TIMEOUT), strict=True)],
    ],
)
def test_entries_for_different_cases_are_left_alone(repo, entries):
    assert (added(repo, *entries).rules(), merges(repo)) == ([], [])


def test_one_fix_for_symptoms_with_other_numbers_is_still_merged(repo):
    entries = [[*solution(code, "Raise the limit", f"the status is {code}"), "--new"] for code in ("413", "502")]
    assert (added(repo, *entries).findings(rule="contradiction"), len(merges(repo))) == ([], 1)


def test_a_further_sentence_does_not_hide_a_duplicate(repo):
    text = both(TIMEOUT)[0] + " It was measured under the load of the winter sale."
    added(repo, fact("One", text), fact("Two", f"{text} Not 5."))
    assert (repo.rules(), len(merges(repo))) == (["duplicate-entry warning"], 1)


def test_the_message_names_both_values_unless_they_may_be_secret(repo):
    def message(*values):
        lines = "".join(f"- [0.4] a deploy starts → set the key to `{each}`  (evidence: x)\n" for each in values)
        return repo.write({".rc/memory/LEARNINGS.md": f"## ops\n{lines}"}).findings(rule="contradiction")[0]["message"]

    assert message("blue", "green") == 'this entry says "green" where the one on line 2 says "blue"'
    assert message(fake_token(1), fake_token(2)) == "this entry gives another value than the one on line 2"

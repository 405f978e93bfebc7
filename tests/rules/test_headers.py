import pytest

AUTH = "docs/memory/api/auth.md"
BODY = "\n# Auth\n\nText.\n"


def header(*lines):
    return "---\n" + "".join(f"{line}\n" for line in lines) + "---\n" + BODY


@pytest.mark.parametrize(
    ("text", "said", "place", "repaired"),
    [
        (
            header("description: Note: retries", "type: memory"),
            "`description`",
            (2, 14),
            'description: "Note: retries"\n',
        ),
        (header("type: memory", "description: `x` first"), "`description`", (3, 14), 'description: "`x` first"\n'),
        (header("type: memory", "description: *Bold* words"), "`description`", (3, 14), '"*Bold* words"\n'),
        (header("type: memory", "description: [WIP] soon"), "`description`", (3, 14), '"[WIP] soon"\n'),
        (header('description: "open', "type: memory"), "unclosed quote", (2, 14), 'description: "open"\n'),
        (header("type: memory", "description: 'it's'"), "quote inside", (3, 14), '"it\'s"\n'),
        (
            header("type: memory", 'description: "A" or "B" mode'),
            "after its closing",
            (3, 14),
            r'"\"A\" or \"B\" mode"',
        ),
        (header("type: memory", r'description: "C:\dir"'), "backslash", (3, 14), r'"C:\\dir"'),
        (
            header("type: memory", "description: a", "type: memory"),
            '"type" appears twice',
            (4, 1),
            "description: a\n---",
        ),
        (header("type: memory", "description: a", "description: b"), "appears twice", (4, 1), None),
        (header("type: memory", "description: a", "tags:", "\t- a"), "not valid YAML", (4, 6), None),
        (header("type: memory", "description: \ta: b"), "`description`", (3, 15), None),
        (header("type: memory", "description: a", "tags:", "- `a` b", "- `c`"), "`tags`", (5, 3), '- "`c`"\n'),
        (header("- type", "- memory"), "not a mapping", (2, 1), None),
        (header("type: memory", "description: a", "tags: [a, b"), "`tags`", (4, 7), None),
        ("---\ntype: memory\ndescription: a\n" + BODY, "no closing", (1, 1), "description: a\n---\n\n# Auth"),
        ("---\ntype: memory\ndescription: a\n" + BODY + "\n---\n", "no closing", (1, 1), "a\n---\n\n# Auth"),
        ('---\ntype: memory\ndescription: "a"---\n' + BODY, "glued", (3, 17), '"a"\n---\n'),
        ("---\ntype: memory\ndescription: a\n---# Auth\n", "glued", (4, 4), "---\n# Auth\n"),
        ("---type: memory\ndescription: a\n---\n", "glued", (1, 4), "---\ntype"),
    ],
)
def test_a_syntax_error_names_its_cause_and_is_repaired_where_certain(tree, text, said, place, repaired):
    (finding,) = tree.write({AUTH: text}).findings()
    assert (finding["rule"], finding["line"], finding["column"]) == ("frontmatter-syntax", *place)
    assert said in finding["message"]
    assert tree.fix().code == (0 if repaired else 1)
    assert (repaired or text) in tree.read(AUTH)


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ("description: fixed in PR #12", 'description: "fixed in PR #12"'),
        ("description: No", 'description: "No"'),
        ("description: !important rules", 'description: "!important rules"'),
        ("description: a\nversion: 1.10", 'version: "1.10"'),
        ("description: a\nat: [12:30, 0123]", 'at: ["12:30", "0123"]'),
        ("description: a # a real comment\ndraft: no\ncontent: 1.5", None),
    ],
)
def test_values_that_yaml_misreads(tree, line, quoted):
    text = header("type: memory", line)
    tree.write({AUTH: text}).fix()
    assert tree.read(AUTH) == text
    assert set(tree.rules()) == ({"frontmatter-misread error"} if quoted else set())
    tree.fix("--unsafe")
    assert (quoted or line) in tree.read(AUTH)
    assert tree.rules() == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["# why", "z: 'x'  # kept", "description: a"], ["# why", "z: 'x'  # kept", "description: a", "type: memory"]),
        (["type:", "description: a"], ["type: memory", "description: a"]),
        (["Type: Memory # so", "description: a"], ["type: memory # so", "description: a"]),
        (["{description: a}"], ["{type: memory, description: a}"]),
        (["  description: a"], ["  description: a", "  type: memory"]),
    ],
)
def test_a_field_is_edited_in_place(tree, before, after):
    assert tree.write({AUTH: header(*before)}).fix().code == 0
    assert tree.read(AUTH) == header(*after)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("é" * 500, []),
        (f'"{"é" * 501}"', ["warning"]),
        ("x" * 1000, ["warning"]),
        ("x" * 1001, ["error"]),
        (r'"a\nb"', ["error"]),
        ("|\n  a\n  b", ["error"]),
        (">\n  a\n  b", []),
    ],
)
def test_description_length_counts_code_points(tree, value, expected):
    tree.write({AUTH: header("type: memory", f"description: {value}")})
    assert [finding["severity"] for finding in tree.findings(rule="description-length")] == expected

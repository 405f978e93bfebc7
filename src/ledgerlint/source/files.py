"""Telling by its path whether a file is code, data, or neither."""

from functools import lru_cache

from ledgerlint.markdown.text import pattern

CODE, DATA = "code", "data"
REPORT_MARK = '<meta name="generator" content="ledgerlint">'
"""The health report quotes stale names, and must not keep them alive."""
_WRITING = "md markdown mdx mdc rst txt adoc org jsonl log patch diff po cursorrules windsurfrules clinerules"
_MADE = "lock sum snap golden map min.js min.css svg csv tsv ipynb cast har sarif orig rej bak swp"
_BINARY = "png jpg jpeg gif webp ico pdf zip gz tgz tar whl jar wasm so dll exe bin woff woff2 ttf mp3 mp4 webm db"
UNREAD_SUFFIXES = tuple(f".{suffix}" for suffix in f"{_WRITING} {_MADE} {_BINARY}".split())
_BARE_WRITING = "CHANGELOG CHANGES HISTORY NEWS README LICENSE LICENCE COPYING NOTICE AUTHORS .gitkeep"
UNREAD_NAMES = ("package-lock.json", "pnpm-lock.yaml", *_BARE_WRITING.split())
UNREAD_FOLDERS = ("vendor", "vendored", "third_party", "node_modules", ".yarn", "dist", "cassettes")
_DATA = (".json", ".jsonc", ".json5", ".yaml", ".yml", ".toml", ".xml", ".ini", ".cfg", ".conf", ".properties")
_TEST = pattern(r"(?:^|/)(?:tests?|__tests__|spec|e2e|testing)/|(?:^|/)test_|[._-](?:tests?|spec)\.\w+$|Tests?\.\w+$")
_SAMPLE = pattern(r"(?i)(?:^|/)_*(?:fixtures?|testdata|examples?|samples?|demos?|playground|snapshots)_*/")


@lru_cache(maxsize=20_000)
def kind_of(path: str) -> str | None:
    """None for writing, binaries, and what is generated or vendored."""
    *folders, name = path.split("/")
    if name.lower().endswith(UNREAD_SUFFIXES) or name in UNREAD_NAMES or set(folders).intersection(UNREAD_FOLDERS):
        return None
    return DATA if name.endswith(_DATA) or name.startswith(".env") or name.endswith("ignore") else CODE


@lru_cache(maxsize=20_000)
def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


def is_sample(path: str) -> bool:
    """What is defined in a fixture or an example is no part of the product."""
    return bool(_SAMPLE.search(path))


def is_product(path: str) -> bool:
    return bool(kind_of(path)) and not is_test(path) and not is_sample(path)

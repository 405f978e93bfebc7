"""The runtimes and dependencies that manifests and version files name. Nothing in them is run."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from ledgerlint.markdown.text import pattern

Needs = Iterable[tuple[str, str]]
"""Names, each with the text of its version or range."""

RUNTIMES = frozenset(("node", "python", "go", "rust", "java", "ruby", "php", "net"))
OWN_VERSION = "the project"
LOCK_FILES = {
    "package-lock.json": ("javascript", "npm"),
    "pnpm-lock.yaml": ("javascript", "pnpm"),
    "yarn.lock": ("javascript", "yarn"),
    "bun.lock": ("javascript", "bun"),
    "bun.lockb": ("javascript", "bun"),
    "poetry.lock": ("python", "poetry"),
    "Pipfile.lock": ("python", "pipenv"),
    "pdm.lock": ("python", "pdm"),
    "uv.lock": ("python", "uv"),
    "pom.xml": ("java", "mvn"),
    "build.gradle": ("java", "gradle"),
    "build.gradle.kts": ("java", "gradle"),
}
"""The file that shows each package manager, with its language."""
_KNOWN_AS = {
    "golang": "go",
    "dotnet": "net",
    "netsdk": "net",
    "dotnetsdk": "net",
    "netcore": "net",
    "aspnetcore": "net",
    "entityframeworkcore": "efcore",
    "microsoftentityframeworkcore": "efcore",
    "tanstackquery": "reactquery",
    "reduxjstoolkit": "reduxtoolkit",
    "jdk": "java",
    "msrv": "rust",
    "rustc": "rust",
    "tailwind": "tailwindcss",
    "laravelframework": "laravel",
    "angularcore": "angular",
    "nestcore": "nest",
    "nestjscore": "nest",
    "sveltejskit": "sveltekit",
    "biomejsbiome": "biome",
    "playwrighttest": "playwright",
    "springbootstarterparent": "springboot",
    "orgspringframeworkboot": "springboot",
}
_NOT_A_LETTER = pattern(r"[^a-z\d]+")
_VERSION = pattern(r"\d+(?:\.\d+)*")
_REQUIREMENT = pattern(r"(?m)^\s*+([A-Za-z][\w.-]*+)(?:\[.*?\])?\s*+(?:[=~>]=\s*+([\d.]++))?")
_GO = pattern(r"(?m)^(?:require\s)?\s*+(go|toolchain|[\w.-]++/\S+?)(?:/v\d+)?\s++(?:v|go)?(\d\S*+)(?!.*// indirect)")
_GEM = pattern(r"""(?m)^\s*+(?:(?:gem|\w+\.add_\w*dependency)[ (]*+["']([\w-]++)["'](?:,\s*+["'](?!<)(.*?)["'])?)""")
_RUBY = pattern(r"""(?m)^\s*+(?:ruby\s++|\w+\.required_ruby_version\s*+=\s*+)["'](.*?)["']""")
_MAVEN = pattern(r"<artifactId>(.*?)</artifactId>\s*+(?:<version>([\d.]*+))?")
_JAVA = pattern(
    r"(?:<(?:java\.version|maven\.compiler\.\w++)>|JavaLanguageVersion\.of\(|jvmToolchain\(|VERSION_"
    r"""|sourceCompatibility\s*+=\s*+["']?)(?:1[._])?(\d++)"""
)
_GRADLE = pattern(r"""["'](?:[\w.-]++:([\w.-]++)(?::([\d.]++))?|([\w.-]++)["']\)?\s++version\s++["']([\d.]++))""")
_KOTLIN = pattern(r'(kotlin)\("\w++"\) version "([\d.]++)')
_SDK = pattern(r'"sdk"\s*+:\s*+\{[^{}]*?"version"\s*+:\s*+"([\d.]++)')
_NUGET = pattern(r'<Package(?:Reference|Version)\s++Include="(.*?)"(?:\s++Version="\[?([\d.]*+))?')
_FRAMEWORK = pattern(r"(?<=[>;])net(\d+\.\d+)")
_TOOL = pattern(r"(?m)^([\w-]++)[ \t]++(\S++)")
_CATALOG = pattern(r"""(?m)^\s++["']?([@\w][\w@/.-]*+)["']?:\s*+["']?([\^~]?\d\S*+)""")


def key_of(name: str) -> str:
    """What a package's name and its name in prose share, as `next` and "Next.js" do."""
    key = _NOT_A_LETTER.sub("", name.lower())
    key = key.removesuffix("js") if len(key) > len("xxjs") else key
    return _KNOWN_AS.get(key, key)


def _table(data: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        data = data.get(key) or {}
    return dict(data)


def _toml(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text)


def _versions(table: dict[str, Any]) -> Needs:
    return ((name, str(spec.get("version", "") if isinstance(spec, dict) else spec)) for name, spec in table.items())


def _package_json(text: str) -> Needs:
    package = json.loads(text)
    keys = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "engines", "volta")
    for key in (*keys, "require", "require-dev", "catalog"):
        yield from _versions(_table(package, key))
    yield OWN_VERSION, str(package.get("version", ""))
    if manager := package.get("packageManager"):
        yield manager.partition("@")[::2]


def _pyproject(text: str) -> Needs:
    data = _toml(text)
    project, poetry = _table(data, "project"), _table(data, "tool", "poetry")
    groups = [project.get("dependencies", ()), _table(data, "tool", "uv").get("dev-dependencies", ())]
    groups += [*_table(project, "optional-dependencies").values(), *_table(data, "dependency-groups").values()]
    yield from _REQUIREMENT.findall("\n".join(line for group in groups for line in group if isinstance(line, str)))
    for group in (poetry, *_table(poetry, "group").values()):
        yield from _versions(_table(group, "dependencies") | _table(group, "dev-dependencies"))
    yield OWN_VERSION, str(project.get("version") or poetry.get("version", ""))
    yield "python", project.get("requires-python", "")


def _cargo(text: str) -> Needs:
    data = _toml(text)
    for part in (data, _table(data, "workspace"), *_table(data, "target").values()):
        for key in ("dependencies", "dev-dependencies", "build-dependencies"):
            yield from _versions(_table(part, key))
        yield "rust", str(_table(part, "package").get("rust-version", ""))
        yield OWN_VERSION, str(_table(part, "package").get("version", ""))
        yield "edition", str(_table(part, "package").get("edition", ""))


def _jvm(text: str) -> Needs:
    yield from _MAVEN.findall(text)
    yield from ((match[1] or match[3], match[2] or match[4] or "") for match in _GRADLE.finditer(text))
    yield from (("java", version) for version in _JAVA.findall(text))
    yield from _KOTLIN.findall(text)


def _only(runtime: str) -> Callable[[str], Needs]:
    return lambda text: [(runtime, text.partition("channel")[2] or text)]


_READERS: dict[str, Callable[[str], Needs]] = {
    r"package\.json|composer\.json": _package_json,
    r"pnpm-workspace\.yaml": lambda text: _CATALOG.findall(text),
    r"pyproject\.toml": _pyproject,
    r".*requirements.*\.txt": lambda text: _REQUIREMENT.findall(text),
    r"go\.mod": lambda text: ((name.replace("toolchain", "go"), spec) for name, spec in _GO.findall(text)),
    r"Cargo\.toml": _cargo,
    r"pom\.xml|build\.gradle(?:\.kts)?": _jvm,
    r"libs\.versions\.toml": lambda text: _versions(_table(_toml(text), "versions")),
    r"Gemfile|.*\.gemspec": lambda text: [*_GEM.findall(text), *(("ruby", v) for v in _RUBY.findall(text))],
    r".*\.(?:[cf]sproj|props)": lambda text: [*_NUGET.findall(text), *(("net", v) for v in _FRAMEWORK.findall(text))],
    r"global\.json": lambda text: (("net", version) for version in _SDK.findall(text)),
    r"\.tool-versions": lambda text: _TOOL.findall(text),
    r"\.?mise\.toml": lambda text: _versions(_table(_toml(text), "tools")),
    r"\.nvmrc|\.node-version": _only("node"),
    r"\.python-version": _only("python"),
    r"\.ruby-version": _only("ruby"),
    r"\.java-version": _only("java"),
    r"rust-toolchain(?:\.toml)?": _only("rust"),
}
_MANIFEST = pattern("|".join(f"({name})" for name in _READERS))


def is_manifest(path: str) -> bool:
    return bool(_MANIFEST.fullmatch(path, path.rfind("/") + 1))


def is_pin(path: str) -> bool:
    """Whether a manifest gives the version to work with, and not the least that will do."""
    return path.rpartition("/")[2].startswith((".", "mise", "rust-toolchain", "global"))


def needs(path: str, text: str) -> dict[str, set[str]] | None:
    """From each name to its versions. Of a range, that is the lowest. None if the manifest cannot be read."""
    match = _MANIFEST.fullmatch(path, path.rfind("/") + 1)
    found: dict[str, set[str]] = {}
    try:
        for name, spec in list(_READERS.values())[(match.lastindex or 1) - 1](text) if match and text.strip() else ():
            versions = (_VERSION.search(choice) for choice in spec.split("|") if not choice.startswith(("<", "git")))
            found.setdefault(name, set()).update(version[0] for version in versions if version)
    except (ValueError, TypeError, AttributeError, RecursionError):
        return None
    return found

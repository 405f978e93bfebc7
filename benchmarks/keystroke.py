"""Time the language server from a keystroke to its diagnostics, in units of `python -c "import click"`.

uv run python benchmarks/keystroke.py PATH

It types into the largest topic of a memory tree, cut or padded to 100 KB. PATH is a repository or a bundle, which is
cloned. The unit is timed between the keystrokes.
"""

import argparse
import compileall
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from speed import ENVIRONMENT, LEDGERLINT, git, unit

from ledgerlint import resources

TOPIC_BYTES = 100_000


class Editor:
    """A client that does so little that the time is the server's."""

    def __init__(self, folder, file):
        self._uri, self._version = file.as_uri(), 1
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._server = subprocess.Popen([LEDGERLINT, "lsp"], cwd=folder, env=ENVIRONMENT, **pipes)
        self._send("initialize", {"capabilities": {}, "rootUri": folder.as_uri()}, id=1)
        self._receive()

    def _send(self, method, params, **fields):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self):
        headers = []
        while line := self._server.stdout.readline().strip():
            headers.append(line)
        if not headers:
            sys.exit("The server has ended.")
        return json.loads(self._server.stdout.read(int(headers[0].split()[1])))

    def diagnostics(self):
        """The next that are for the latest text."""
        while True:
            params = self._receive()["params"]
            if "diagnostics" not in params:
                sys.exit(params["message"])
            if params["version"] == self._version:
                return params["diagnostics"]

    def open(self, text):
        file = {"uri": self._uri, "languageId": "markdown", "version": self._version, "text": text}
        self._send("textDocument/didOpen", {"textDocument": file})
        return self.diagnostics()

    def type(self, text):
        self._version += 1
        file = {"uri": self._uri, "version": self._version}
        self._send("textDocument/didChange", {"textDocument": file, "contentChanges": [{"text": text}]})
        return self.diagnostics()

    def save(self):
        self._send("textDocument/didSave", {"textDocument": {"uri": self._uri}})
        return self.diagnostics()

    def close(self):
        self._server.communicate()


def large_topic(folder):
    """The largest topic, brought to size and committed."""
    topics = [p for p in (folder / "docs/memory").rglob("*.md") if p.stem not in ("index", "log", "log.seed")]
    topics.sort(key=lambda path: path.stat().st_size, reverse=True)
    data = topics[0].read_bytes() + b"".join(b"\n## " + path.read_bytes().partition(b"\n## ")[2] for path in topics[1:])
    topics[0].write_bytes(data[: data.index(b"\n", TOPIC_BYTES) + 1])
    git(folder, "commit", "-qam", "Bring a topic to size")
    return topics[0]


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def measure(folder, file, rounds):
    """Seconds for each kind of step."""
    text = file.read_text("utf-8")
    cursor = text.rindex("\n\n#")  # Above a heading, so as not to type into a code block or a table.
    editor = Editor(folder, file)
    times = {"Opening: the first diagnostics": [timed(editor.open, text)[0]]}
    times["Opening: then the full check, with no cache"] = [timed(editor.diagnostics)[0]]
    times |= {"import click": [], "A keystroke": []}
    for count in range(1, rounds + 1):
        target = f"gone-{'x' * count}.md"
        seconds, found = timed(editor.type, f"{text[:cursor]}\n\nSee [this](/{target}).{text[cursor:]}")
        if not any(target in diagnostic["message"] for diagnostic in found):
            sys.exit("The diagnostics lack the link that was typed.")
        times["A keystroke"].append(seconds)
        times["import click"].append(unit())
    times["Saving: the full check, in the background"] = [timed(editor.save)[0] for _ in range(5)]
    editor.close()
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", type=Path, help="a git repository or bundle with a memory tree")
    parser.add_argument("--rounds", type=int, default=40, choices=range(1, 151), metavar="1-150")
    options = parser.parse_args()
    compileall.compile_dir(resources.PACKAGE, quiet=1)
    with tempfile.TemporaryDirectory() as temporary:
        sample = Path(temporary).resolve() / "sample"
        git(temporary, "clone", "-q", options.repository.resolve(), sample)
        file = large_topic(sample)
        files, commits = git(sample, "ls-files").count("\n"), int(git(sample, "rev-list", "--count", "HEAD"))
        print(f"A topic of {file.stat().st_size // 1000} KB, among {files:,} files with {commits:,} commits")
        times = measure(sample, file, options.rounds)
    units = times.pop("import click")
    best, median = min(units), statistics.median(units)
    print(f"\n| Step | Best, in units of {best * 1000:.0f} ms | Median, in units of {median * 1000:.0f} ms |")
    print("|---|---|---|")
    for name, seconds in times.items():
        print(f"| {name} | {min(seconds) / best:.1f} | {statistics.median(seconds) / median:.1f} |")


if __name__ == "__main__":
    main()

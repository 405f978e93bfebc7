"""Time the redactor on long lines of near-matches and, given a folder, the scan on its Markdown files."""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

from ledgerlint.secrets.redaction import redact, scan

UNITS = (
    *("a", "aB3", "0", "1 ", "sk-", "ghp_", "eyJa9B-", "eyJa9Bc7De1f.", "a@", "a.b@c.", "://a:", "x://a:b@"),
    *("password=", "password is ", 'token: "', "key ", "login a/", " -p", "Cookie: a=b; ", "/home/"),
    *("-----BEGIN " + "PRIVATE KEY-----", "<redacted: ", "password=Ab3$x9 ", "](", "| key ", "+1 2"),
)
COLD = """
import re, sys, time, typing, ledgerlint
text = open(sys.argv[1], encoding="utf-8").read()
start = time.perf_counter()
from ledgerlint.secrets.redaction import scan
scan(text)
print(time.perf_counter() - start)
"""


def seconds(unit: str, size: int) -> float:
    # The last value makes sure that the redactor runs too.
    text = unit * (size // len(unit)) + " pw=" + "Ab3$" * 2
    start = time.process_time()
    redact(text)
    return time.process_time() - start


def time_folder(folder: Path) -> None:
    paths = sorted(folder.rglob("*.md"), key=lambda path: abs(path.stat().st_size - 100_000))
    texts = [path.read_text(encoding="utf-8") for path in paths]
    start = time.perf_counter()
    for text in texts:
        scan(text)
    print(f"{len(texts)} files, {sum(map(len, texts)):,} characters: {time.perf_counter() - start:.2f} s")
    runs = [float(subprocess.check_output([sys.executable, "-c", COLD, path])) for path in paths[:5] * 5]
    print(f"The five nearest 100 KB, each in a new process: median {statistics.median(runs) * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--size", type=int, default=5_000_000, help="characters in the long line")
    options = parser.parse_args()
    if options.folder:
        time_folder(options.folder)
        return
    print("| Line made of | Seconds | Against a tenth of the length (10 is linear) |\n|---|---|---|")
    for unit in UNITS:
        seconds(unit, 1000)
        short, long = seconds(unit, options.size // 10), seconds(unit, options.size)
        print(f"| {unit!r} | {long:.2f} | {long / short:.1f} |", flush=True)


if __name__ == "__main__":
    main()

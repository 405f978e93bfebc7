"""Score ledgerlint, kingfisher and detect-secrets on generated notes, and print a Markdown table."""

import argparse
import importlib
from collections import Counter

from scanners import SCANNERS, Spans

COLUMNS = {
    "vendor": "Vendor tokens",
    "context": "Known only by context",
    "personal": "Personal data",
    "clean": "False alarms",
}


def is_gone(text: str, value: str, spans: Spans) -> bool:
    """Whether the spans cover all of the value, wherever it stands."""
    covered = {at for start, end in spans for at in range(start, end)}
    places = [at for at in range(len(text)) if text.startswith(value, at)]
    return bool(places) and all(covered.issuperset(range(at, at + len(value))) for at in places)


def score(notes: list[tuple[str, str, list[str]]], found: list[Spans]) -> Counter[str]:
    """For each category, the notes with every value gone; for clean notes, those with any finding."""
    counts: Counter[str] = Counter()
    for (category, text, values), spans in zip(notes, found, strict=True):
        hit = bool(spans) if category == "clean" else all(is_gone(text, value, spans) for value in values)
        counts[category] += hit
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--notes", choices=("generated", "fresh"), action="append", help="default: both")
    options = parser.parse_args()
    for name in options.notes or ("generated", "fresh"):
        notes = importlib.import_module(name).notes(options.seed)
        totals = Counter(category for category, _, _ in notes)
        print(f"\n{name}.py, seed {options.seed}, {len(notes):,} notes\n")
        print("| Scanner |", " | ".join(f"{title} ({totals[key]})" for key, title in COLUMNS.items()), "|")
        print("|---" * (len(COLUMNS) + 1) + "|")
        for scanner, run in SCANNERS.items():
            counts = score(notes, run([text for _, text, _ in notes]))
            print(f"| {scanner} |", " | ".join(f"{counts[key] / totals[key]:.1%}" for key in COLUMNS), "|")


if __name__ == "__main__":
    main()

import sys

import click

from ledgerlint import resources
from ledgerlint.cli.commands import options
from ledgerlint.engine.discovery import require_known
from ledgerlint.features.explain import page_of, rule_pages, term_pages
from ledgerlint.markdown.plain import plain_text
from ledgerlint.markdown.text import slug
from ledgerlint.output.terminal import Terminal, print_json, wants_colour


@click.command("explain")
@click.argument("name", required=False, shell_complete=options.complete_rule, metavar="[RULE | TERM]")
@options.as_json
def explain_command(name: str | None, as_json: bool) -> None:
    """Explain a rule or a term, or list them.

    \b
    Example:
      ledgerlint explain ratchet
    """
    rules, terms, terminal = rule_pages(), term_pages(), Terminal()
    if name is None:
        summaries = {rule: plain_text(resources.page_summary(page)) for rule, page in sorted(rules.items())}
        if as_json:
            print_json({"rules": summaries, "terms": list(terms)})
            return
        for rule, summary in summaries.items():
            terminal.line((rule.ljust(max(map(len, rules)) + 2), "bold"), summary)
        Terminal(sys.stderr).line(f"It also explains these terms: {', '.join(terms)}.")
        return
    name = name if name in rules else slug(name)
    require_known([name], rules | terms, "rule or term")
    page = page_of(name) if name in rules else terms[name]
    if as_json:
        print_json({"name": name, "page": page})
        return
    if wants_colour(sys.stdout):
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(page))
    else:
        terminal.lines(page)

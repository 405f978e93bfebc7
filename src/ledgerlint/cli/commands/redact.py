import sys

import click

from ledgerlint.markdown.encoding import split_bom
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.snapshot import Snapshot
from ledgerlint.secrets import redaction
from ledgerlint.secrets.given import redacted
from ledgerlint.settings import read_settings


@click.command("redact")
@click.option("--digest", is_flag=True, help="Print the digest that allows the value on standard input.")
def redact_command(digest: bool) -> None:
    """Copy standard input to standard output without secrets.

    Personal data goes too. The repository's own patterns and allowed values apply.

    \b
    Example:
      git log -p | ledgerlint redact
    """
    bom, codec, data = split_bom(sys.stdin.buffer.read())
    # Whatever is not valid text passes through as it is.
    errors = "surrogateescape" if codec == "utf-8" else "replace"
    text = data.decode(codec, errors)
    if digest:
        click.echo(redaction.digest(text.rstrip("\r\n")))
        return
    with Repository() as repository:
        policy = read_settings(Snapshot({}, repository.disk, None)).secrets
    sys.stdout.buffer.write(bom + redacted(policy, {"input": text}).texts["input"].encode(codec, errors))

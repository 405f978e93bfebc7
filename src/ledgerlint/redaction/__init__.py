"""Find secrets and personal data in Markdown, and replace them with `<redacted: kind>`."""

from .redactor import redact, replacements
from .scanner import scan
from .values import Match, Policy, digest

__all__ = ["Match", "Policy", "digest", "redact", "replacements", "scan"]

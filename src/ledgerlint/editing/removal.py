"""Cutting an entry out of its file."""

from ledgerlint.editing.sections import without

__all__ = ["without"]

"""A linter for ledgers."""

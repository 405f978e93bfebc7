"""Proposals that keep a ledger true, each with its evidence. Only those that are picked are written."""

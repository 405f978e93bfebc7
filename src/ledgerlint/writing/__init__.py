"""Adding to ledgers: one module for each format that takes entries."""

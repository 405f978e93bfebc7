"""Plan in memory, check again, then write all or nothing."""

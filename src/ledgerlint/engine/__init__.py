"""Find the ledgers, parse their files, run the rules, and settle each finding's severity."""

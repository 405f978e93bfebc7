"""The health report: a survey of the ledgers, and the HTML page that shows it."""

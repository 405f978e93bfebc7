"""What git, hook runners and agents call, and wiring them up."""

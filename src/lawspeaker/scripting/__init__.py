"""Rules that players write, run in a sandbox."""

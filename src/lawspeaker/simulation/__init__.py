"""Games played in memory: scenario files, and bots against each other."""

"""How rules are numbered, and which are harder to change or prevail over others."""

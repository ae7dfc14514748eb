"""The one door to a stored game. Every front end goes through it."""

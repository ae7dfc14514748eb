"""The site: pages drawn on the server, from one viewer's view of a game."""

"""Serves the games and the scoreboard, or writes the games as a static site."""

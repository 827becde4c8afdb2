"""Answering the requests that are not commands of the game."""

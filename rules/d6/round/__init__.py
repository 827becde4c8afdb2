"""The turn order, and what a token can do in one click."""

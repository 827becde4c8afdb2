"""The kinds of token, and what follows from their statistics."""

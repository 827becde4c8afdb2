"""Changing the past: what `undo`, `redo` and `amend` are made of."""

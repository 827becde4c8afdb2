"""The rules as data: the vocabulary of effects, tables, packs, and the rulebook that they make."""

"""How characters get better."""

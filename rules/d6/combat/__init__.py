"""Attacks, falls and collisions."""

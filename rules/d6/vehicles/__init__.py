"""Piloting and repairing a craft, and its weapons."""

"""The dice, and the checks that are rolled with them."""

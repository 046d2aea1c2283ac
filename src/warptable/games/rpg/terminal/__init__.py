"""`warptable rpg`."""

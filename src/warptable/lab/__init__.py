"""Simulation and exact odds, from the same rules that referee the table."""

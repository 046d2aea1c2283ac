"""Measurements. `make bench` runs them, and docs/figures.md has the results."""

"""Tools for working on Warptable. None of them is installed."""

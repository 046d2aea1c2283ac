"""Reads a list of levels, as people type or copy one, into a map."""

"""A table put into words and figures, for pages and the terminal alike."""

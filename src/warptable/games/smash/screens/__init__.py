"""The race in words and pictures, for pages and the terminal."""

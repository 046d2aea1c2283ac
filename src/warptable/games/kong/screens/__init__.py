"""The climb in words and pictures, for pages and the terminal."""

"""The pages where people make and keep maps of their own."""

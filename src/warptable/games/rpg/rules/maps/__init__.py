"""The battle map: what is on it, who can see what, and where a figure can step."""

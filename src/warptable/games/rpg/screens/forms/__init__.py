"""The forms whose fields are not simply a command's: what they show, and what they send."""

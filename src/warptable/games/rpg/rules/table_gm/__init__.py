"""The table as game master: rules 31 to 34. Its every prompt is a chance or a choice."""

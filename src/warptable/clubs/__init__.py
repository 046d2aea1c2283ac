"""The same friends, week after week. Every record and rating is derived from their tables."""

"""A campaign in words, and what its templates need worked out."""

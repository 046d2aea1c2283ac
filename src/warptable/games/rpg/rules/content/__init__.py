"""Content packs: what they may say, and the library that they add up to."""

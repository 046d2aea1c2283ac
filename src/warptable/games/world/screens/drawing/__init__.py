"""Draws any map. What a map does not say, such as where its tiles go, is worked out here."""

"""The battle map on a screen."""

"""The Character Board Game: a race along the Smash Bros. character select screen."""

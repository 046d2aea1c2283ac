"""The Super Mario World board game: a dice race in which you play each level you land on."""

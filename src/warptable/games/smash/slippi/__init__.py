"""Results from the replays that Slippi writes for Melee."""

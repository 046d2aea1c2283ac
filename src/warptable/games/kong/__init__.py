"""The Girder Climb: the 1982 Donkey Kong board game."""

"""The rules of play: checks, fights, and the stage that they happen on."""

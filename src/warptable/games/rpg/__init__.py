"""Mario World, a light role-playing game."""

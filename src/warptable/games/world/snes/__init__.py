"""Results from the memory of a running Super Mario World, or of a hack of it."""

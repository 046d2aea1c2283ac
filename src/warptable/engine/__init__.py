"""What every game is made of: prompts, pure steps, matches and records."""

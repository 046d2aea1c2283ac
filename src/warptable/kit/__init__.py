"""What games share beyond rules: presenting a game, base templates, and reading files."""

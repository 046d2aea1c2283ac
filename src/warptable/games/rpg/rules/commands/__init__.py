"""What the GM and the players may do at any time, around the prompts."""

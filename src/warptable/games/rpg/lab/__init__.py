"""What the lab plays: one fight, or a whole adventure."""

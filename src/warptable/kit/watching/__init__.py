"""What the programs that watch a console share: reaching a table, and losing no result."""

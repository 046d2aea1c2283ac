"""Live tables: seats, dice, undo and the store. The server and the terminal both use them."""

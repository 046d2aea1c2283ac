"""Taking a whole table out as a file, and bringing one in, while other tables play on."""

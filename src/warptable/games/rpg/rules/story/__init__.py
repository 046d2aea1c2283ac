"""Adventures: their files, and what can be wrong with one."""

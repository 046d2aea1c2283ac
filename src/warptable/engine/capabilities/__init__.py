"""What only some games do. Shared code asks for the one that it needs."""

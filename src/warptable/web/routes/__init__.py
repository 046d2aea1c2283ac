"""What the server answers. Only the routes in api.py are for other programs."""

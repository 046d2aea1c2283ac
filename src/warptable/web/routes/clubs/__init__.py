"""A club's pages, forms, socket and API."""

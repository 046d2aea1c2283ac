"""The pages for building characters and loading packs."""

"""Characters: the choices that are stored, and all that follows from them."""

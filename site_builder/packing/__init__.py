"""A page, or a player, as one file that works offline with nothing beside it."""

"""A campaign worked out for reading: its games, standings, titles and history. Nothing here is cached."""

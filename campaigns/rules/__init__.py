"""A campaign's arithmetic, in plain Python."""

"""Frostgrave's arithmetic, as plain Python over frozen values. Nothing here queries or imports Django."""

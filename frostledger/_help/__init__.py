"""The manual in docs/, served by the site, and which part of it explains each page."""

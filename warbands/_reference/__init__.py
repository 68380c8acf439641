"""All that ships with the site, as the public reference lists and describes it."""

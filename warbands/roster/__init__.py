"""A warband worked out for reading. The page, the sheet and the API only draw what is built here."""

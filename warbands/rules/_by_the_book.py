# A supplement and its optional rules are still by the book, and the book has no say in how a campaign is run.
# A change to any other setting is a house rule.
NOT_HOUSE_RULES = ("books", "options", "players_may_adjust", "dice_required")

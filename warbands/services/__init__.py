"""Everything that a player can do to a warband. Pages, the API and the demo all call these."""

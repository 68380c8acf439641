"""Everything that members and organisers do to a campaign."""

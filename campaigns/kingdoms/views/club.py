"""Released names of pages that every kind of campaign now shares."""

from campaigns.views import members, standings

table = standings.standings
table_csv = standings.standings_csv
table_pdf = standings.standings_pdf
public_table = standings.public_standings
embed = standings.embed
public_csv = standings.public_csv
public_pdf = standings.public_pdf
calendar = standings.calendar
club = members.club

from django import template

from campaigns.kingdoms.printing import how_ranked

register = template.Library()
register.filter(how_ranked)

from django import template

from warbands.services._portrait import portrait_of

register = template.Library()
register.simple_tag(portrait_of)

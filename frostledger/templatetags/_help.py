from django import template

from frostledger._help.manual import address_of
from frostledger._help.topics import topic_for

register = template.Library()


@register.simple_tag(takes_context=True)
def help_url(context: template.Context) -> str:
    """Return the address of this page's part of the manual. An error page may have no route."""
    route = getattr(context.get("request"), "resolver_match", None)
    kind = getattr(context.get("campaign"), "kind", "")
    topic = topic_for(route.view_name, kind) if route else None
    return address_of(topic or "")

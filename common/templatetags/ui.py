from functools import lru_cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from common import markup, numbers, text
from common.emblems import emblem_path

_PREVIEW_LENGTH = 200

register = template.Library()
register.filter("signed", numbers.signed)
register.filter("plain", numbers.plain)
register.filter("percent", numbers.percent)
register.filter("counted", text.counted)
register.filter("markdown", markup.from_markdown)
register.filter("qr_code", markup.qr_code)


@register.simple_tag
@lru_cache
def emblem(name: str) -> SafeString:
    return format_html(
        '<svg class="emblem" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', emblem_path(name)
    )


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.Context,
    route: str,
    label: str,
    *args: Any,
    within: bool = False,
    also: str = "",
    game: str = "",
) -> SafeString:
    """A link that marks itself as current on its page, on the route `also`, and with `within` below it."""
    url = reverse(route, args=args)
    if game:
        label = format_html("<small>{}</small> {}", game, label)
    path = getattr(context.get("request"), "path", "")  # the 500 page is drawn without a request
    if path == url or (within and path.startswith(url)) or (also and path == reverse(also)):
        return format_html(
            '<a href="{}" aria-current="{}">{}</a>', url, "page" if path == url else "true", label
        )
    return format_html('<a href="{}">{}</a>', url, label)


@register.inclusion_tag("widgets/link_preview.html", takes_context=True)
def link_preview(context: template.Context, title: str, *about: str, picture: str = "") -> dict[str, object]:
    """Draw the Open Graph tags that a chat shows for a link. The sentences `about` it may be empty.

    A chat fetches `picture` without signing in. Without one, the site's own is used.
    """
    request = context["request"]
    return {
        "title": title,
        "description": Truncator(" ".join(" ".join(about).split())).chars(_PREVIEW_LENGTH),
        "url": request.build_absolute_uri(),
        "picture": request.build_absolute_uri(picture or static("frostledger/pictures/preview.jpg")),
        "card": "summary" if picture else "summary_large_image",  # a crest is square
    }

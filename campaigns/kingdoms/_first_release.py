"""Working out what the first release did not store, once, when its database or one of its files is opened.

Migrations call this with their own models, so it reads only that release's fields. It is the one place that
reads old wording, to turn it into facts.
"""

import re

_PHONE = re.compile(r".* Tapped on (.{1,150})'s phone\.", re.DOTALL)


def phone_in(summary: str) -> str:
    """Return the username that ends a tap's summary, if one does."""
    return found[1] if (found := _PHONE.fullmatch(summary)) else ""

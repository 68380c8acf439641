"""Links that set a new password. Each works once, since its token is a signature of the old password."""

import logging

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from common.throttle import within_limit
from frostledger.accounts.models import User

MAILS_AN_HOUR = 3

logger = logging.getLogger(__name__)


def reset_path(user: User) -> str:
    key = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset", args=[key, default_token_generator.make_token(user)])


def mail_reset_links(email: str) -> None:
    """One message, with a link for each account at the address: a family may share one.

    The links start with the configured address, never the request's, whose Host header anyone can write.
    """
    users = list(User.objects.filter(email__iexact=email, is_active=True).order_by("username"))
    if not users or not within_limit(f"mail {users[0].email.lower()}", MAILS_AN_HOUR, minutes=60):
        return
    links = {user.username: settings.SITE_URL + reset_path(user) for user in users}
    text = render_to_string("accounts/reset_mail.txt", {"links": links})
    try:
        send_mail("Set a new Frostledger password", text, None, [users[0].email])
    except Exception:  # an error page would tell the asker that the address has an account
        logger.exception("A password reset could not be mailed.")

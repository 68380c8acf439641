from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.services.membership import follow_account
from frostledger.accounts.models import User
from frostledger.accounts.resets import reset_path


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    list_display = ["username", "is_active", "is_staff", "last_login"]
    actions = ["make_reset_links"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """Temporary accounts have no name, and go by themselves."""
        return super().get_queryset(request).filter(is_temporary=False)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # journals name their authors; make the account inactive instead

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if "is_active" in form.changed_data and change:
            follow_account(user=obj)  # first, since campaigns are locked before the user's row
        super().save_model(request, obj, form, change)

    @admin.action(description="Make a link that sets a new password", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if not user.is_active:
                self.message_user(request, f"{user} is not active, so has no link.", messages.WARNING)
                continue
            link = request.build_absolute_uri(settings.SITE_URL + reset_path(user))
            self.log_change(request, user, "Made a link that sets a new password.")
            self.message_user(request, f"Give this to {user} alone. It works once, for three days: {link}")

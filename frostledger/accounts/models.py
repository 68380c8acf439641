from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import get_backends
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import models

from common.text import NAME_LENGTH, printable
from common.users import name_key


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """In any letter case, since phones capitalise the first letter. Of namesakes, the nearest."""
        typed = printable(username or "").strip()
        called = self.filter(models.Q(name_key=name_key(typed)) | models.Q(username__iexact=typed))

        def nearness(user: "User") -> tuple[bool, bool]:
            # Bytes lower only A to Z, which is all that SQLite ever took for one letter.
            return user.username == typed, user.username.encode().lower() == typed.encode().lower()

        if nearest := max(called.exclude(is_temporary=True).order_by("namesake"), key=nearness, default=None):
            return nearest
        raise self.model.DoesNotExist


class User(AbstractUser):
    name_key = models.TextField(editable=False, null=True)  # noqa: DJ001 - bulk_create does not call save
    # Tells apart accounts whose names differ only in case, which can no longer be made.
    namesake = models.PositiveSmallIntegerField(editable=False, default=0)
    # Made for a visitor's warbands. It has no password, and only one browser's session holds it.
    is_temporary = models.BooleanField(editable=False, default=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name_key", "namesake"], name="one_user_for_a_name_key")
        ]

    def __str__(self) -> str:
        return self.get_username() or "A visitor"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.name_key != (key := name_key(self.username)):
            self.name_key, self.namesake = key, 0
            if "username" in (kwargs.get("update_fields") or ()):
                kwargs["update_fields"] = [*kwargs["update_fields"], "name_key", "namesake"]
        super().save(*args, **kwargs)

    def get_username(self) -> str:
        """A temporary account's is made up, and is shown nowhere."""
        return "" if self.is_temporary else self.username

    @property
    def days_kept_if_temporary(self) -> int:
        return settings.SESSION_COOKIE_AGE // (24 * 60 * 60)

    def clean(self) -> None:
        super().clean()
        key = name_key(self.username or "")  # None, when a form has refused it
        if key != self.name_key and User.objects.filter(name_key=key).exists():
            raise ValidationError({"username": "That username is taken."})

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        """Running the site gives no rights over players' own warbands: only the backends grant those."""
        if obj is None:
            return super().has_perm(perm)
        return any(
            backend.has_perm(self, perm, obj) for backend in get_backends() if hasattr(backend, "has_perm")
        )


class ApiToken(models.Model):
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

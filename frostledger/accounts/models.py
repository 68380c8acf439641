from typing import Any, ClassVar

from django.contrib.auth import get_backends
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models.functions import Lower

from common.text import NAME_LENGTH


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """In any letter case, since phones capitalise the first letter."""
        return self.get(username__iexact=username)


class User(AbstractUser):
    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_user_for_a_name",
                violation_error_message="That username is taken.",
            )
        ]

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

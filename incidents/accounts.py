"""Accounts and their passwords."""

import secrets

from axes.utils import reset as forgive_failed_sign_ins
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import User
from django.db import transaction

from core.errors import Conflict
from core.locks import lock
from incidents.services import validate

# Easy to read out and to type on a phone: small letters and digits, and none that look alike. 79 bits.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
GROUPS, GROUP_LENGTH = 4, 4
# That many random bits can't be guessed, so a hundred accounts need not take half a minute. Signing in hashes it anew.
FIRST_ITERATIONS = 1000


def find_user(name: str) -> User | None:
    """Whatever the letter case, though the exact name comes first."""
    return User.objects.filter(username=name).first() or User.objects.filter(username__iexact=name).first()


@transaction.atomic
def create_user(name: str, *, is_admin: bool = False) -> tuple[User, str]:
    """A new user and their generated first password."""
    lock("accounts")
    user = User(username=User.normalize_username(name), is_staff=is_admin, is_superuser=is_admin)
    if known := find_user(user.username):
        raise Conflict(f"there is already an account called {known.username}", field="username")
    password = _give_password(user)
    validate(user)
    user.save()
    return user, password


@transaction.atomic
def reset_user(user: User) -> str:
    """Sign the user out everywhere, and return their new password."""
    password = _give_password(user)
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    forgive_failed_sign_ins(username=user.username)
    return password


def _give_password(user: User) -> str:
    password = "-".join("".join(secrets.choice(LETTERS) for _ in range(GROUP_LENGTH)) for _ in range(GROUPS))
    hasher = PBKDF2PasswordHasher()
    user.password = hasher.encode(password, hasher.salt(), FIRST_ITERATIONS)
    return password


class RevokeTokens:
    """Listed among the password validators, which are what Django tells of every change: console, admin or command."""

    def validate(self, password: str, user: User | None = None) -> None:
        """Any will do."""

    def password_changed(self, password: str, user: User) -> None:
        user.tokens.all().delete()

    def get_help_text(self) -> str:
        return "Changing it signs out every other browser, and every app."

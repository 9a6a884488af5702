"""API tokens: random, one for each device, stored hashed."""

import hashlib
import secrets

from django.contrib.auth.models import User

from incidents.models import Token


def issue_token(user: User, device: str) -> str:
    """A new token, which replaces the device's old one. It can't be shown again."""
    secret = f"madis_{secrets.token_urlsafe(32)}"
    Token.objects.update_or_create(user=user, device=device, defaults={"sha256": _hashed(secret)})
    return secret


def find_token(secret: str) -> Token | None:
    return Token.objects.select_related("user").filter(sha256=_hashed(secret), user__is_active=True).first()


def _hashed(secret: str) -> str:
    # 256 random bits can't be guessed, so they need no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()

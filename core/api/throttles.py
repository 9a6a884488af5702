"""Rate limits that only a runaway client reaches."""

import time
from typing import Any

from django.core.cache import cache
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from core import limits


class WriteThrottle(BaseThrottle):
    """One counter a minute. REST framework's own throttles keep every request's time, which is slow at these rates."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if request.method in SAFE_METHODS:
            return True
        if request.user.is_authenticated:
            who, most = str(request.user.pk), limits.WRITES_A_MINUTE
        else:
            who, most = request.META.get("REMOTE_ADDR", ""), limits.SIGN_INS_A_MINUTE
        key = f"writes-{who}-{time.time() // 60}"
        cache.add(key, 0, timeout=120)
        return cache.incr(key) <= most

    def wait(self) -> float:
        return 60 - time.time() % 60

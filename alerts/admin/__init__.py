"""The admin's pages for alerts, and for who is told of them."""

from alerts.admin import alerts, recipients

__all__ = ["alerts", "recipients"]

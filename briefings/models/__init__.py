from briefings.models.updates import Update

__all__ = ["Update"]

from vocabulary.admin import incidents, places

__all__ = ["incidents", "places"]

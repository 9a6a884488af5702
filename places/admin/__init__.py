from places.admin import incidents, places

__all__ = ["incidents", "places"]

from places.admin import extracts, incidents, places

__all__ = ["extracts", "incidents", "places"]

from media.admin import items

__all__ = ["items"]

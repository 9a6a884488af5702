from vocabulary.admin import incidents

__all__ = ["incidents"]

from media.admin import classifiers, items, review, subjects

__all__ = ["classifiers", "items", "review", "subjects"]

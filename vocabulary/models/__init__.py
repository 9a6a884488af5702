from vocabulary.models.places import Place
from vocabulary.models.subjects import Subject

__all__ = ["Place", "Subject"]

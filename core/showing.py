"""The one way in which a model says which of its rows may be shown."""

from typing import Any, ClassVar, Self, TypeVar

from django.db import models
from django.db.models import Q

Row = TypeVar("Row", bound="Showable", covariant=True)


class ShowableQuerySet(models.QuerySet[Row]):
    def shown(self) -> Self:
        return self.filter(self.model.shown_if())


class Showable(models.Model):
    """A row is shown unless one of its own flags hides it, or it comes from a row that is not shown."""

    hidden_by: ClassVar[tuple[str, ...]] = ()  # boolean fields
    shown_with: ClassVar[tuple[str, ...]] = ()  # foreign keys to other such models

    objects = ShowableQuerySet.as_manager()

    class Meta:
        abstract = True

    @classmethod
    def shown_if(cls, path: str = "") -> Q:
        """The condition, for a query that reaches this model by `path`, such as "item__"."""
        condition = Q(*((path + flag, False) for flag in cls.hidden_by))
        for name in cls.shown_with:
            key: Any = cls._meta.get_field(name)
            if of_source := key.related_model.shown_if(f"{path}{name}__"):
                condition &= Q((path + name, None)) | of_source if key.null else of_source
        return condition

    @classmethod
    def shown_sql(cls, table: str) -> str:
        """The condition in raw SQL, for a model that only its own flags hide."""
        assert not cls.shown_with
        return " AND ".join(f"NOT {table}.{flag}" for flag in cls.hidden_by) or "true"

    @property
    def is_shown(self) -> bool:
        sources = filter(None, (getattr(self, name) for name in self.shown_with))
        return not any(getattr(self, flag) for flag in self.hidden_by) and all(row.is_shown for row in sources)

"""Places that items and claims refer to."""

import uuid

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from vocabulary.gazetteer.entries import Kind, derived_id

NAME_LENGTH = 200


def new_place_id() -> int:
    return derived_id(uuid.uuid4())


class Place(models.Model):
    """A gazetteer entry gets its row when something first refers to it. Towns and countries keep GeoNames' ids."""

    class Source(models.TextChoices):
        BUILT_IN = "built-in"
        GEONAMES = "geonames", "GeoNames file"
        PERSON = "person"

    id = models.BigIntegerField(primary_key=True, default=new_place_id, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    other_names = ArrayField(models.CharField(max_length=NAME_LENGTH), default=list, blank=True)
    kind = models.CharField(max_length=16, choices=[(kind.value, kind.value) for kind in Kind], default="landmark")
    lat = models.FloatField(validators=[MinValueValidator(-90), MaxValueValidator(90)])
    lon = models.FloatField(validators=[MinValueValidator(-180), MaxValueValidator(180)])
    radius_km = models.FloatField(
        default=0,
        validators=[MinValueValidator(0), MaxValueValidator(500)],
        help_text="How far the place reaches, unless it has a boundary. 0 takes the usual size of its kind.",
    )
    boundary = models.JSONField(null=True, blank=True, help_text="A GeoJSON Polygon or MultiPolygon.")
    parent = models.ForeignKey("self", null=True, blank=True, on_delete=models.SET_NULL, related_name="children")
    country = models.CharField(max_length=2, blank=True)
    population = models.PositiveBigIntegerField(default=0)
    source = models.CharField(max_length=8, choices=Source, default=Source.BUILT_IN, editable=False)

    def __str__(self) -> str:
        return self.name

    @property
    def is_local(self) -> bool:
        """A town or finer, so its position says where something is."""
        return Kind(self.kind).is_local

    @property
    def level(self) -> int:
        """0 for a country, and higher for finer kinds."""
        return Kind(self.kind).level

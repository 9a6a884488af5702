from typing import Any

from rest_framework import serializers

from core.api.fields import Id
from vocabulary.models import Place, Subject


class PlaceSerializer(serializers.ModelSerializer):
    class Meta:
        model = Place
        fields = ["id", "name", "kind", "lat", "lon"]


class SubjectSerializer(serializers.ModelSerializer):
    parent = serializers.CharField(source="parent.slug", allow_null=True)  # type: ignore[assignment]

    class Meta:
        model = Subject
        fields = ["slug", "name", "parent", "severity", "is_further", "terms", "synonyms"]


class PlaceId(Id):
    def run_validation(self, *args: Any) -> Place | None:
        if (pk := super().run_validation(*args)) is None:
            return None
        from vocabulary.places import place_by_id

        if (place := place_by_id(pk)) is None:
            raise serializers.ValidationError(f"There is no place with the id {pk}.")
        return place


class SubjectSlug(serializers.SlugField):
    def run_validation(self, *args: Any) -> Subject | None:
        if not (slug := super().run_validation(*args)):
            return None
        if (subject := Subject.objects.filter(slug=slug).first()) is None:
            raise serializers.ValidationError(f"There is no subject called {slug!r}.")
        return subject

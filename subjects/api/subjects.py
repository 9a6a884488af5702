from django.db.models import QuerySet

from core.api.views import Listing
from incidents.api.access import UserView
from subjects.api.serializers import SubjectSerializer
from subjects.models import Subject


class Subjects(Listing, UserView):
    """List the subject tree."""

    tag = "Places and subjects"
    serializer_class = SubjectSerializer

    def get_queryset(self) -> QuerySet[Subject]:
        return Subject.objects.select_related("parent")

"""Figures, with acceptance and rejection, and managers' own measures."""

from typing import cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin
from reports.models import Figure, OwnMeasure
from reports.services import accept_figure, reject_figure, restore_figure


@admin.register(Figure)
class FigureAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "incident", "scope", "place", "origin", "source", "at", "rejected", "doubt", "quote"]
    list_filter = ["incident", "measure", "scope", "origin", "rejected"]
    list_select_related = ["incident", "place"]
    actions = ["accept", "reject", "restore"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Figure]:
        return super().get_queryset(request).filter(Figure.shown_if())

    @admin.action(description="Accept the selected proposals")
    def accept(self, request: HttpRequest, figures: QuerySet[Figure]) -> None:
        for figure in figures.filter(Figure.PROPOSED):
            accept_figure(figure, cast(User, request.user))

    @admin.action(description="Reject the selected figures")
    def reject(self, request: HttpRequest, figures: QuerySet[Figure]) -> None:
        for figure in figures:
            reject_figure(figure, cast(User, request.user))

    @admin.action(description="Restore the selected figures")
    def restore(self, request: HttpRequest, figures: QuerySet[Figure]) -> None:
        for figure in figures:
            restore_figure(figure, cast(User, request.user))


@admin.register(OwnMeasure)
class OwnMeasureAdmin(ReadOnlyAdmin):
    list_display = ["name", "incident", "wordings", "is_tracked"]
    list_filter = ["incident", "is_tracked"]

"""Every figure with its source, and a manager's say in them."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from console.access import Request, incident_view
from console.forms.fields import cleaned
from console.forms.figures import FigureForm
from console.views.responses import Undo, address, done
from reports import selectors
from reports.models import Figure
from reports.services import enter_figure, reject_figure, restore_figure

IN_A_LIST = 100


@incident_view()
def figures(request: Request) -> HttpResponse:
    incident = request.incident
    context = {
        "measures": [
            (headline, selectors.figure_history(incident, headline.measure).reverse()[:IN_A_LIST])
            for headline in selectors.headlines(incident)
        ],
        "by_place": selectors.place_figures(incident),
        "others": selectors.other_quantities(incident)[:IN_A_LIST],
        "form": FigureForm(),
    }
    return render(request, "console/figures.html", context)


@incident_view("POST", managers_only=True)
def enter(request: Request) -> HttpResponse:
    figure = enter_figure(request.incident, request.user, **cleaned(FigureForm(request.POST)))
    return done(request, f"Entered {figure}.", Undo(address(request, "reject-figure", figure.pk)))


@incident_view("POST", managers_only=True)
def reject(request: Request, pk: int) -> HttpResponse:
    figure = _figure(request, pk)
    reject_figure(figure, request.user)
    return done(request, f"“{figure}” no longer counts.", Undo(address(request, "restore-figure", pk)))


@incident_view("POST", managers_only=True)
def restore(request: Request, pk: int) -> HttpResponse:
    figure = _figure(request, pk)
    restore_figure(figure, request.user)
    return done(request, f"“{figure}” counts again.", Undo(address(request, "reject-figure", pk)))


def _figure(request: Request, pk: int) -> Figure:
    return get_object_or_404(request.incident.figures.shown(), pk=pk)

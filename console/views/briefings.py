from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header, urlencode

from briefings.layout.documents import FORMATS, file_name
from briefings.layout.page import briefing_body
from briefings.selectors.briefing import briefing_for
from console.access import Request, incident_view
from console.forms.briefings import BriefingForm
from console.forms.fields import cleaned
from media.addresses import rendition_url


@incident_view(managers_only=True)
def briefing(request: Request) -> HttpResponse:
    asked = cleaned(BriefingForm(request.GET))
    made = briefing_for(request.incident, **asked)
    # What is saved must be what was looked at, so the period is fixed from here on.
    period = {"since": made.period.since.isoformat(), "until": made.period.until.isoformat()}
    context = {
        "briefing": made,
        "body": briefing_body(made, lambda item: rendition_url(item, "display") or "", choosing=True),
        "asked": asked,
        "period": period,
        "period_query": urlencode(period),
        "query": urlencode(period | {"drop": asked["drop"], "keep": asked["keep"]}, doseq=True),
    }
    return render(request, "console/briefing.html", context)


@incident_view(managers_only=True)
def download(request: Request, ending: str) -> HttpResponse:
    if ending not in FORMATS:
        raise Http404
    made = briefing_for(request.incident, **cleaned(BriefingForm(request.GET)))
    headers = {"Content-Disposition": content_disposition_header(True, file_name(made, ending))}
    return HttpResponse(FORMATS[ending].render(made), FORMATS[ending].content_type, headers=headers)

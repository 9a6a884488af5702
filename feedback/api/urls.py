from django.urls import include, path

from feedback.api import changes, moderation, photos

in_an_incident = [
    path("reports/<int:id>/photos/", photos.ReportPhotos.as_view(), name="report-photos"),
    path("reports/<int:id>/photos/counts/", photos.ReportPhotoCounts.as_view(), name="report-photo-counts"),
    path("reports/<int:id>/votes/", photos.ReportVotes.as_view(), name="report-votes"),
    path("items/<int:id>/related/", photos.Related.as_view(), name="related"),
    path("items/<int:id>/votes/", photos.RelatedVotes.as_view(), name="related-votes"),
    path("flags/", moderation.Flags.as_view(), name="flags"),
    path("flags/withdraw/", moderation.Withdraw.as_view(), name="withdraw"),
    path("flags/uphold/", moderation.Uphold.as_view(), name="uphold"),
    path("flags/restore/", moderation.Restore.as_view(), name="restore"),
    path("objections/", moderation.Objections.as_view(), name="objections"),
    path("objections/<int:id>/", moderation.OneObjection.as_view(), name="objection"),
    path("changes/", changes.Feed.as_view(), name="changes"),
]

urlpatterns = [path("incidents/<slug:slug>/", include(in_an_incident))]

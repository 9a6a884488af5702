from django.urls import path

from media.api import files, items

urlpatterns = [
    path("incidents/<slug:slug>/items/", items.Items.as_view(), name="items"),
    path("incidents/<slug:slug>/items/<int:id>/", items.OneItem.as_view(), name="item"),
    path("files/items/<int:id>/original", files.OriginalFile.as_view(), name="original"),
    path("files/items/<int:id>/<str:name>", files.RenditionFile.as_view(), name="rendition"),
    path("files/flagged/<int:id>/<str:name>", files.FlaggedRenditionFile.as_view(), name="flagged-rendition"),
]

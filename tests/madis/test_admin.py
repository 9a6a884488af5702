from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from importing.services import Importer
from tests.madis.job import write_job


def test_every_model_has_admin_pages_that_open(admin_client, incident, analyse, tmp_path):
    list(Importer(incident).run([write_job(tmp_path)]))
    analyse()
    reverse("admin:index")  # loads the admin's pages
    ours = [model for model in apps.get_models() if not model.__module__.startswith(("django.", "axes."))]
    ours = [model for model in ours if not model._meta.is_composite_pk]
    assert [model for model in ours if not admin.site.is_registered(model)] == []
    for model in ours:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        page = admin_client.get(listing)
        assert page.status_code == 200, listing
        for row in page.context["cl"].result_list[:1] if "cl" in page.context else []:
            assert admin_client.get(f"{listing}{row.pk}/change/").status_code == 200, listing

"""What people wrote, read from the tables: the only place where these tests name models and fields.

A model is found by its name, in whichever app holds it. After renaming a model or a field, change `WRITTEN`: rows are
compared by their values, in this order. What the machine may work out afresh is left out.
"""

import json

FOLLOW_UP = "state assignee note state_at state_by"
# What it is: its model, the rows that count, and their fields.
WRITTEN = {
    "users": ("User", {}, "id username password is_active is_staff is_superuser groups"),
    "permissions": ("Group", {}, "id name permissions__content_type permissions__codename"),
    "tokens": ("Token", {}, "id user device sha256 created_at"),
    "incidents": ("Incident", {}, "id slug name area timezone started_at is_exercise"),
    "memberships": ("Membership", {}, "id incident user role"),
    "history": ("Change", {}, "id incident user at action target_type target_id before after"),
    "admin's log": ("LogEntry", {}, "id user action_time content_type object_id object_repr change_message"),
    "items": (
        "Item",
        {},
        "id incident sender ref kind author caption address severity urgent extra received_at file_name sha256 hidden",
    ),
    "labels": ("Item", {"subject_source": "person"}, "id subject__slug subject_ids"),
    "placings": ("Item", {"place_source": "person"}, "id place place__name"),
    "positions": ("Item", {"position_source__in": ["person", "sender", "file"]}, "id lat lon position_source"),
    "times": ("Item", {"time_source__in": ["person", "sender", "file"]}, "id taken_at utc_offset time_source"),
    "reports": ("Report", {}, "id incident sender file_name sha256 received_at corrected"),
    "corrected reports": ("Report", {"corrected__len__gt": 0}, "id title source issued_at"),
    "votes on links": ("ReportVote", {}, "user report item value"),
    "votes on photos": ("PhotoVote", {}, "user anchor item value"),
    "affinities": ("Affinity", {}, "first second positive negative"),
    "verdicts": ("Verdict", {}, "id report item votes state claims__subject__slug claims__place__name"),
    "flags": ("Flag", {}, "id user item note at is_open"),
    "objections": ("Objection", {}, "id user item about place subject__slug note at state"),
    "entered figures": (
        "Figure",
        {"origin": "manager"},
        "id measure value bound in_families place source at quote entered_by rejected",
    ),
    "rejected figures": ("Figure", {"rejected": True}, "report measure value"),
    "alerts": (
        "Alert",
        {"acknowledged_at__isnull": False},
        f"id kind item acknowledged_at acknowledged_by {FOLLOW_UP}",
    ),
    "checks": ("ClaimCheck", {}, f"id incident place subject__slug {FOLLOW_UP}"),
    "places": ("Place", {"source__in": ["person", "geonames", "withdrawn"]}, "id name other_names kind lat lon source"),
    "boundaries": ("Boundary", {"place__source": "person"}, "place wkb"),
    "subjects": (
        "Subject",
        {"slug__in": ["fallen-trees", "red-tide", "boil-water"]},
        "id slug name parent__slug severity is_further descriptions terms senses synonyms",
    ),
    "classifiers": ("ClassifierVersion", {}, "id created_at created_by asked_recipe words is_active replaced"),
    "jobs": ("Job", {}, "id scope target stage"),
}


def read_rows(installation):
    """The rows by what they are, and each model's page in the admin."""
    code = f"import runpy; runpy.run_path({__file__!r})['print_rows']()"
    return json.loads(installation.manage("shell", "--no-imports", "--command", code))


def print_rows():
    """Runs inside the installation, of either version."""
    from django.apps import apps
    from django.contrib.contenttypes.models import ContentType

    models = {model.__name__: model for model in apps.get_models()}
    labelled = {model._meta.label_lower: name for name, model in models.items()}

    def plain(field, value):
        # A reference to a model counts only while it leads to one.
        if field == "target_type":
            return labelled.get(value, f"no model is called {value}")
        if field.endswith("content_type") and value:
            return plain("target_type", ".".join(ContentType.objects.get(pk=value).natural_key()))
        return bytes(value).hex() if isinstance(value, bytes | memoryview) else value

    rows = {}
    for what, (model, which, fields) in WRITTEN.items():
        found = models[model]._base_manager.filter(**which).order_by("pk").values_list(*fields.split())
        rows[what] = [list(map(plain, fields.split(), row)) for row in found]
    pages = {name: f"/admin/{label.replace('.', '/')}/" for label, name in labelled.items()}
    print(json.dumps({"rows": rows, "admin": pages}, default=str))

"""0.1.0 did not record the defaults that it planted, so they are recorded here."""

from typing import Any

from django.db import migrations, models

FIELDS = ["name", "parent", "terms", "senses", "synonyms", "descriptions", "severity", "is_further"]
# Each subject's slug and its fields' checksums. They took the ids from 1 on, and an admin may have changed a slug.
PLANTED = """
damage cfd717ee 25cbfc4f 0d4cbb29 0d4cbb29 0d4cbb29 0d4cbb29 1f97a037 2bcd6830
building-damage c93b26f0 f7366f35 45779030 0d4cbb29 0d4cbb29 45f2bc7d f82f8d30 2bcd6830
road-damage d7fd57d1 f7366f35 362608b9 730f05bf fa79b395 85b252fe 1f97a037 2bcd6830
power-damage b71294cb f7366f35 3e4e5b60 30045896 05c48dc5 f260a3cc 1f97a037 2bcd6830
fallen-trees 5e249d0f f7366f35 243a9623 0d4cbb29 0d4cbb29 6f4850f4 f199c11b 2bcd6830
water 12bff5e9 25cbfc4f 0d4cbb29 0d4cbb29 0d4cbb29 0d4cbb29 1f97a037 2bcd6830
flooding 91bbc6cb f27979b0 dc2f506a ae196eff d1c51411 04553e06 689090a1 2bcd6830
drought 2ab8c99a f27979b0 939633b7 8cede188 5ec8127a e62bbfbf f199c11b 2bcd6830
ground c80ce420 25cbfc4f 0d4cbb29 0d4cbb29 0d4cbb29 0d4cbb29 689090a1 2bcd6830
earthquake-damage 1b215bfd f9253e8d 06b78478 0d4cbb29 0d4cbb29 558167e3 689090a1 2bcd6830
landslide d51fcf1c f9253e8d a1cadc0a dbacc369 2a9f025d b6d80f0e f82f8d30 2bcd6830
fire f0a472c6 25cbfc4f b481ef2e ce12a3aa 84c13712 0d4cbb29 f82f8d30 2bcd6830
wildfire 64051f35 63e248a6 0c2ce54c 7007f2df 20132784 e31cae89 f82f8d30 2bcd6830
structure-fire 007663f1 63e248a6 16acbf62 0d4cbb29 0d4cbb29 fc83e679 8f28bda6 2bcd6830
environment 6df66cf8 25cbfc4f 0d4cbb29 0d4cbb29 0d4cbb29 0d4cbb29 6ffd54b8 2bcd6830
seagrass-damage 6b1c0759 66ad5e23 fd191281 0d4cbb29 0d4cbb29 57017016 18fa642e 2bcd6830
animal-deaths 7cf5d0ef 66ad5e23 7d6fd6fc 57094904 4ee9e20b a711415b f199c11b 2bcd6830
oil-spill 0d501062 66ad5e23 0cf1d04b 0d4cbb29 0d4cbb29 542d5867 1f97a037 2bcd6830
people 59e7615e 25cbfc4f 0d4cbb29 0d4cbb29 0d4cbb29 0d4cbb29 869ef18d 2bcd6830
relief 80357afe 6fb7a747 fe9bb36f 0d4cbb29 0d4cbb29 426ad847 18fa642e 2bcd6830
rescue-needed bbe2767d 6fb7a747 0d7a012b 0d4cbb29 0d4cbb29 2e2f9a0d f7366f35 fdfc4c8d
"""


def record_planted(apps: Any, _: Any) -> None:
    kept = set(apps.get_model("subjects.Subject").objects.values_list("pk", flat=True))
    if not (kept or apps.get_model("incidents.Change").objects.filter(target_type="subjects.subject").exists()):
        return  # a new installation
    for pk, (slug, *checksums) in enumerate(map(str.split, PLANTED.strip().splitlines()), 1):
        apps.get_model("subjects.Default").objects.create(
            slug=slug,
            subject_id=pk if pk in kept else None,
            checksums={name: int(checksum, 16) for name, checksum in zip(FIELDS, checksums, strict=True)},
        )


class Migration(migrations.Migration):
    dependencies = [("subjects", "0002_own_tables")]

    operations = [
        migrations.CreateModel(
            name="Default",
            fields=[
                ("slug", models.SlugField(max_length=60, primary_key=True, serialize=False)),
                ("checksums", models.JSONField(default=dict, help_text="Of each field's default value.")),
                (
                    "subject",
                    models.OneToOneField(
                        "subjects.subject",
                        models.SET_NULL,
                        null=True,
                        related_name="+",
                        help_text="Empty if an admin deleted it, or had made a subject with its slug.",
                    ),
                ),
            ],
        ),
        migrations.RunPython(record_planted, migrations.RunPython.noop),
    ]

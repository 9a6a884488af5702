from django.db import migrations

from core.upgrades import queue


class Migration(migrations.Migration):
    dependencies = [("alerts", "0002_own_tables"), ("core", "0002_claims_without_a_lock")]
    operations = [queue("alerts.recount", "SELECT DISTINCT incident_id, incident_id FROM alerts_signal")]

"""Steps for migrations, for what is stored by name and so does not follow a change to the schema."""

from django.db.migrations import RunSQL


def relabel(old_app: str, new_app: str, models: list[str]) -> RunSQL:
    """Models have moved to another app: the history, the admin's log and permissions follow them."""
    moved = "UPDATE django_content_type SET app_label = %s WHERE app_label = %s AND model = ANY(%s)"
    history = "UPDATE incidents_change SET target_type = %s WHERE target_type = %s"
    steps = [(history, [f"{new_app}.{model}", f"{old_app}.{model}"]) for model in models]
    return RunSQL([(moved, [new_app, old_app, models]), *steps])


def rename_stage(old: str, new: str) -> RunSQL:
    """Waiting and failed jobs follow their stage."""
    return RunSQL([("UPDATE core_job SET stage = %s WHERE stage = %s", [new, old])])


def queue(stage: str, work: str) -> RunSQL:
    """Have workers rebuild something. `work` is a query for each job's scope and target."""
    insert = (
        "INSERT INTO core_job (stage, scope, target, state, priority, queued_at, attempts, error, machine) "
        f"SELECT %s, work.*, 'waiting', 1, now(), 0, '', '' FROM ({work}) work"
    )
    return RunSQL([(insert, [stage])], RunSQL.noop)

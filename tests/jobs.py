"""Running jobs in this process, in the order in which the workers would."""

from core.jobs.claiming import claim, first_jobs
from core.jobs.registry import stages
from core.jobs.running import hand_back, run


def claim_next(token=0):
    first = next(iter(first_jobs()), None)
    return first and claim(token, stages[first.stage], first.priority)


def run_waiting(*, failing=False):
    """Errors are raised, unless `failing` hands them to the job table."""
    while batch := claim_next():
        try:
            run(batch)
        except Exception as error:
            if not failing:
                raise
            hand_back(batch, error)

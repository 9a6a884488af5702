"""Durable jobs. Their state is in PostgreSQL; the broker only wakes the workers."""

from core.jobs.queue import announce, enqueue, in_bulk
from core.jobs.registry import INSTALLATION, Stage, follow, register

__all__ = ["INSTALLATION", "Stage", "announce", "enqueue", "follow", "in_bulk", "register"]

"""Looking after an installation: backup, restore, verification and status."""

"""What later stages can follow. The scope is the incident."""

REPORT_READ = "report-read"  # a report's passages, time of issue or standing changed; targets are reports
CLAIMS_CHANGED = "claims-changed"  # targets are reports

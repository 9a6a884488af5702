"""From items to burst alerts: `tallying` counts, `detecting` finds the bursts, and `alerting` groups them."""

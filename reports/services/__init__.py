"""Everything that writes reports, claims, links and figures."""

"""Reports, claims, links and figures."""

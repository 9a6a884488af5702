"""PostgreSQL, Valkey, the workers and the web server, started on demand for one home."""

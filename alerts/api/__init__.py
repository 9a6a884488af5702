"""The routes to alerts and checks."""

"""The default sub-event method. `estimator` puts its steps together."""

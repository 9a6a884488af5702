"""The default sub-event method. `estimator` runs it in memory; the services keep the same result item by item."""

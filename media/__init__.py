"""Items from the field: intake, renditions, features, classifiers and search."""

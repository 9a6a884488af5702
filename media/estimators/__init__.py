"""The mathematics of classifying pictures. docs/methods/classifiers.md explains it; nothing here imports Django."""

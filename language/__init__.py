"""Sentences, words, numbers and times, and the text models. Nothing here imports Django."""

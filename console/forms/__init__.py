"""Forms, a module for each page that has some."""

"""Learning from people's labels. Only workers and `madis evaluate` load this."""

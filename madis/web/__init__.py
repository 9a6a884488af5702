"""The web server. An event loop waits on the network, and a few threads run Django, which never does."""

"""Finding addresses, corners, stretches and buildings in an imported street map.

`tokens` splits a text, `keys` files names, `directory` asks the database, `mentions` finds the names in a text,
`phrases` reads the grammar around them, `plotting` works out where each phrase could be, and `finding` decides.
"""

"""Opening photos and videos as people's devices save them. No Django here."""

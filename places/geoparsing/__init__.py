"""Finding the places that a text names, and deciding which ones they are. Imports no Django.

`words` splits the text, `spotting` finds runs of words that are names, `cues` reads what stands around them,
`evidence` weighs whether each is a place, `namesakes` ranks the places that it may be, and `resolving` decides.
"""

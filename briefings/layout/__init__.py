"""The shift briefing as a document. `outline` words it once; `page` and `word` only lay it out."""

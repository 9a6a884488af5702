"""Finding figures in text. Nothing here imports Django.

`numbers` finds numbers, and `counts` and `cells` what they count. Whose figure each is follows from its sentence
(`scope`, `locating`), then from the text around it (`context`, `events`). `totals` runs them all over a report and
picks its total for each measure. `quantities` finds what the measures leave out.
"""

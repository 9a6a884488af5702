"""Finding figures in text. Nothing here imports Django.

`numbers` finds numbers, `counts` and `cells` what they count, and `scope` whose figure each is. `totals` runs them
over a report and picks its total for each measure. `quantities` finds what the measures leave out.
"""

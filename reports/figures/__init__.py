"""Finding figures in text. Nothing here imports Django.

`language.reader` says what each number counts. Whose figure it is follows from its sentence (`sentence`, `locating`),
then from the text around it (`context`). `totals` runs them over a report, `coverage` says what the report covers, and
`choosing` picks its total for each measure. `quantities` finds what the measures leave out.
"""

"""One account of what a sentence says, in English, Spanish, French and Portuguese. See docs/methods/reader.md.

>>> reading = read("No flooding in Alton, but 12 died in Brigg.")
>>> reading.stance((3, 11))  # denied
>>> [counted] = reading.counts()  # 12, dead, stated
>>> reading.is_at(counted.span, (37, 42))  # True
"""

from language.reader.cues import may_count
from language.reader.disasters import Disaster
from language.reader.network import Span, model_folder
from language.reader.reading import Counted, Extent, Reading, Stance, read

__all__ = ["Counted", "Disaster", "Extent", "Reading", "Span", "Stance", "may_count", "model_folder", "read"]

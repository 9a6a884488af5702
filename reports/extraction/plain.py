"""Plain text."""

import re

from reports.extraction.document import Block, Kind

BULLET = re.compile(r"^\s*(?:[•▪●\uf0b7\uf0a7]|[-*o]\s)\s*")


def read_text(text: str) -> list[Block]:
    blocks: list[Block] = []
    ended = True
    for line in map(str.strip, text.splitlines()):
        if BULLET.match(line):
            blocks.append(Block(Kind.LIST_ITEM, BULLET.sub("", line)))
        elif line and ended:
            is_heading = len(line) < 45 and not line.endswith((".", ",", ":"))
            blocks.append(Block(Kind.HEADING if is_heading else Kind.PARAGRAPH, line))
        elif line:
            blocks[-1].text += f" {line}"
        ended = not line or line.endswith((".", ":")) or blocks[-1].kind is Kind.HEADING
    return blocks

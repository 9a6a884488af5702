"""Reading the text in a picture."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from reports.extraction.layout.shapes import Line

LONGEST_SIDE = 2000  # pixels; about 170 dots an inch on A4
_SURE = 0.8  # of one line
_UPRIGHT = 0.7  # the share of lines that are sure when the picture is the right way up
_INK_TO_FONT_SIZE = 0.8
_ICON = re.compile(r"^[\u2190-\u21ff\u2600-\u27bf\u4e00-\u9fff](?=[\d.,]+[kKM]?$)")  # as read, before a key figure


@cache
def _engine() -> Any:
    import rapidocr

    # Given its models' paths, the library never looks for them on the network.
    models = Path(rapidocr.__file__).parent / "models"
    return rapidocr.RapidOCR(
        params={
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Det.limit_side_len": 320,
            "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
            "Global.use_cls": False,
            "Global.text_score": 0.0,
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )


def read_picture(picture: Image.Image, *, may_be_turned: bool = False) -> list[Line]:
    """The lines of text, in pixels. A scan `may_be_turned` on its side or upside down, and is read as if upright."""
    best: list[Line] = []
    for turn in (0, 180, 90, 270) if may_be_turned else (0,):
        result = _engine()(picture.convert("RGB").rotate(turn, expand=True))
        if not getattr(result, "txts", None):
            break
        lines = _lines(result.boxes, result.txts, result.scores)
        best = max(best, lines, key=lambda found: sum(len(line.text) for line in found))
        if len(lines) >= _UPRIGHT * len(result.txts):
            break
    return best


def moved(line: Line, scale: float, left: float = 0, top: float = 0) -> Line:
    """The line in points on a page, from pixels of a picture whose corner is at `left`, `top`."""
    return replace(
        line,
        left=left + line.left / scale,
        right=left + line.right / scale,
        top=top + line.top / scale,
        bottom=top + line.bottom / scale,
        size=line.size / scale,
    )


def _lines(corners: np.ndarray, texts: tuple[str, ...], scores: tuple[float, ...]) -> list[Line]:
    """`corners` has shape (lines, 4, 2), clockwise from the top left. The scan's slant is taken out."""
    along = corners[:, 1] - corners[:, 0]
    lengths = np.linalg.norm(along, axis=1)
    longer = along[lengths >= np.median(lengths)]
    slant = np.median(np.arctan2(longer[:, 1], longer[:, 0]))
    level = corners @ np.array([[np.cos(slant), -np.sin(slant)], [np.sin(slant), np.cos(slant)]])
    lines = []
    for box, text, score in zip(level, texts, scores, strict=True):
        left, right = float(box[:, 0].min()), float(box[:, 0].max())
        top, bottom = float(box[:2, 1].mean()), float(box[2:, 1].mean())
        text = _ICON.sub("", text)
        is_sideways = len(text) > 3 and bottom - top > right - left
        if score >= _SURE and text.strip() and not is_sideways:
            lines.append(Line(left, top, right, bottom, text, _INK_TO_FONT_SIZE * (bottom - top), from_ocr=True))
    return lines

"""Recognises the text of scanned pages, when the `ocr` extra is installed."""

from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from statistics import median
from typing import Any

import pypdfium2

from starpage.documents.pdf_lines import Run

_LONG_SIDE_PIXELS = 1_700
_MODELS = {
    "Det": "PP-OCRv6_det_small.onnx",
    "Rec": "PP-OCRv6_rec_small.onnx",
    "Cls": "ch_ppocr_mobile_v2.0_cls_mobile.onnx",
}


def is_available() -> bool:
    return find_spec("rapidocr") is not None


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    # RapidOCR would download a model that it is not given by path.
    paths = {f"{step}.model_path": str(files("rapidocr") / "models" / name) for step, name in _MODELS.items()}
    return RapidOCR(params={**paths, "Global.log_level": "error", "Global.use_cls": False})


def recognise(page: pypdfium2.PdfPage) -> list[Run]:
    scale = _LONG_SIDE_PIXELS / max(page.get_size())
    result = _engine()(page.render(scale=scale).to_numpy())
    if not result.txts:
        return []
    boxes = result.boxes / scale
    # A box's height says more about the letters in it than about their size, so all get the same.
    size = 0.75 * median(float(box[3][1] - box[0][1]) for box in boxes)
    return [
        Run(float(box[:, 1].mean()) + size / 3, float(box[0][0]), float(box[1][0]), size, text, spaced=True)
        for box, text in zip(boxes, result.txts, strict=True)
    ]

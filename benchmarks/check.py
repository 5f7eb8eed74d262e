"""The whole offline check of a folder of briefs, beside the time eyecite takes only to extract their citations.

    python benchmarks/check.py [--shared ../shared]

STARPAGE_HOME must hold the imported library, and the embedding model if it is to be measured. Starpage runs as
the command, from start-up through reading each file to writing three reports. eyecite is handed the text,
and uses one core; Starpage uses up to four, so CPU time is given too. Peak memory is that of the largest process.
"""

import argparse
import json
import logging
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from eyecite import get_citations

from starpage.documents.reader import read_document
from starpage.pipeline.files import documents_in
from starpage.sources.embedding_model import is_downloaded
from starpage.sources.vectors import PREFIX
from starpage.storage.home import home, models_folder
from starpage.storage.sqlite import SqliteStore


def timed_check(briefs: Path, folder: Path) -> dict[str, float]:
    command = [Path(sys.executable).with_name("starpage"), "check", briefs, "--offline", "--out", folder / "reports"]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(command, env=os.environ | {"STARPAGE_HOME": str(folder)}, stdout=subprocess.DEVNULL)
    seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 1, 3):
        sys.exit("The check failed.")
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {"seconds": round(seconds, 1), "cpu_seconds": round(cpu, 1), "peak_mb": after.ru_maxrss // 1024}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    briefs = parser.parse_args().shared / "data/briefs"
    figures: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copy(home() / "library.sqlite", folder)
        library = SqliteStore(folder / "library.sqlite")
        library.erase(PREFIX)
        library.close()
        figures["without_embeddings"] = timed_check(briefs, folder)
        if is_downloaded(models_folder()):
            shutil.copytree(models_folder(), folder / "models")
            figures["first_with_embeddings"] = timed_check(briefs, folder)
            figures["again_with_embeddings"] = timed_check(briefs, folder)
    documents = [read_document(file.read_bytes(), file.name) for file in documents_in([briefs])]
    texts = ["\n\n".join(block.text for block in document.blocks) for document in documents]
    logging.disable(logging.WARNING)
    start, cpu_start = time.perf_counter(), time.process_time()
    for text in filter(None, texts):
        get_citations(text)
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    figures["eyecite_extraction"] = {"seconds": round(seconds, 1), "cpu_seconds": round(cpu, 1)}
    print(json.dumps({"briefs": len(documents), "pages": sum(len(d.pages) for d in documents)} | figures, indent=2))


if __name__ == "__main__":
    main()

"""Copying a library and the embedding model into a stack."""

import hashlib
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import cast

import boto3

from starpage.aws.embedding import MODEL_FILES, MODELS
from starpage.model.errors import StarpageError
from starpage.model.source import CaseRecord, Source
from starpage.sources import catalogue
from starpage.sources.library import Library
from starpage.sources.opinions import case_source
from starpage.storage.aws import AwsStore, aws_errors
from starpage.storage.store import Item, Store

LOADED = "loaded"
"""By source id, a digest of what was loaded, so that loading again sends only what has changed."""
THREADS = 16


def outputs_of(stack: str) -> dict[str, str]:
    with aws_errors():
        cloudformation = boto3.client("cloudformation")
        try:
            (description,) = cloudformation.describe_stacks(StackName=stack)["Stacks"]
        except cloudformation.exceptions.ClientError as error:
            raise StarpageError(f"Cannot read stack {stack}: {error}. Check the name and the region.") from error
    outputs = {output["OutputKey"]: output["OutputValue"] for output in description.get("Outputs", [])}
    if "LawBucket" not in outputs:
        raise StarpageError(f"{stack} is not a Starpage stack, or has not finished deploying.")
    return outputs


def law_store_of(stack: str) -> AwsStore:
    outputs = outputs_of(stack)
    return AwsStore(outputs["LawBucket"], outputs["LawTable"])


def load_library(local: Library, law: Store, progress: Callable[[int, int], None] = lambda *_: None) -> int:
    """Returns how many sources were new or changed."""
    shared = Library(law)
    source_ids = sorted({*local.source_ids(), *(case.id for case in local.cases())})
    loaded = {item.key: item.value for item in law.query(LOADED)}

    def load(source_id: str) -> bool:
        source = _source_or_card(local, source_id)
        citing = [item.key for item in local.store.query(catalogue.citing_partition(source_id))]
        digest = json.dumps(hashlib.sha256(f"{source.model_dump_json()}{citing}".encode()).hexdigest())
        if loaded.get(source_id) == digest:
            return False
        shared.add(source)
        shared.add_links((citing_id, source_id) for citing_id in citing)
        law.put([Item(LOADED, source_id, digest)])
        return True

    sent = 0
    with ThreadPoolExecutor(THREADS) as pool:
        for done, changed in enumerate(pool.map(load, source_ids), start=1):
            sent += changed
            progress(done, len(source_ids))
    # Last, because a code that is marked whole makes an error of every section that it lacks.
    for reference, as_of in local.whole_codes():
        shared.mark_whole(reference, as_of, local.holds_in_force_only(reference))
    return sent


def _source_or_card(library: Library, source_id: str) -> Source:
    """A case may be held as a bare record, which proves its cite although it has no text."""
    return library.source(source_id) or case_source(cast(CaseRecord, library.case(source_id)), [])


def upload_model(folder: Path, law: Store) -> None:
    for name in MODEL_FILES:
        law.write(MODELS + name, (folder / name).read_bytes())

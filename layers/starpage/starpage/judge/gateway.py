"""The one way to a model: a question in, a typed reply or a failure out."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, Self, TypeVar

from pydantic import ValidationError

from starpage.judge.budget import Budget
from starpage.judge.connection import MALFORMED, Connection, Response
from starpage.judge.outage import Outage
from starpage.judge.question import Failure, Question, Reply
from starpage.judge.replies import Replies
from starpage.judge.settings import ModelSettings, ModelSetupError, Tokens
from starpage.model.judgment import ModelUse, Provider
from starpage.storage.store import Store

T = TypeVar("T")
U = TypeVar("U")

CHARACTERS_PER_TOKEN = 3.5
FEWEST_BYTES_PER_TOKEN = 2
OVER_BUDGET = "The cost limit (--max-cost) was reached."


@cache
def _slots(count: int) -> threading.Semaphore:
    """One bound for the whole process, however many gateways are open."""
    return threading.Semaphore(count)


class Gateway:
    """Serves one job of one matter. `prefix` is the job's place in the store, for blobs and items alike."""

    def __init__(
        self, provider: Provider, store: Store, matter: str, prefix: str, max_cost: float | None = None
    ) -> None:
        if provider == "none":
            raise ModelSetupError("This needs a model: pass --model claude or --model bedrock.")
        self.use = ModelUse(provider=provider)
        self._provider = provider
        self._settings = ModelSettings.load()
        self._store = store
        self._replies = Replies(store, matter, prefix)
        self._prefix = prefix
        self._budget = Budget(store, prefix, max_cost)
        self._lock = threading.Lock()
        self._connection: Connection | None = None
        self._quoted = Counter[str]()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._connection:
            self._connection.close()

    def ask(self, question: Question[Reply]) -> Reply | Failure:
        model = self._model(question)
        digest = question.digest(model)
        stored = self._replies.read(digest)
        reply = question.prompt.reply.model_validate_json(stored) if stored else self._fetch(question, model)
        if isinstance(reply, Failure):
            self._count(ModelUse(unanswered=1, failures=[reply.reason]))
            return reply
        if stored:
            self._replies.mark(digest)
        else:
            self._replies.keep(digest, reply.model_dump_json().encode())
        self._count(ModelUse(reused=1 if stored else 0, models=[model], prompts=question.prompt.versions))
        return reply

    def map(self, work: Callable[[T], U], items: Iterable[T]) -> list[U]:
        """Do work that asks questions, on several items at once."""
        with ThreadPoolExecutor(self._settings.model_concurrency) as pool:
            return list(pool.map(work, items))

    def quote(self, question: Question[Any], *, alone: bool = False) -> ModelUse:
        """What asking would cost after the questions already quoted, or `alone`, sharing only their instructions."""
        prompt, model = question.prompt, self._model(question)
        digest = question.digest(model)
        self._quoted[digest] += 1
        if self._quoted[digest] > 1 or self._replies.read(digest):
            return ModelUse(reused=1)
        tokens = Tokens(input=token_count(question.text), output=prompt.typical_tokens)
        # Requests that start together each write the instructions to the service's cache.
        writes = {prompt.instructions + prompt.schema: self._settings.model_concurrency, question.shared or "": 1}
        for text, limit in writes.items():
            self._quoted[model + text] += 1
            if self._quoted[model + text] <= limit or (alone and text is question.shared):
                tokens.cache_write += token_count(text)
            else:
                tokens.cache_read += token_count(text)
        return self._bill(question, tokens) + ModelUse(models=[model], prompts=prompt.versions)

    def _fetch(self, question: Question[Reply], model: str) -> Reply | Failure:
        outage = Outage(self._store, self._prefix, model)
        attempt = 0
        while True:
            attempt += 1
            with _slots(self._settings.model_concurrency):
                if reason := outage.reason():
                    return Failure(reason)
                response = self._send(question, model)
            if response.scope != "passing" or attempt == self._settings.model_attempts:
                break
            time.sleep(min(max(response.retry_after, 2**attempt), self._settings.model_longest_wait))
        if response.fault:
            if response.scope != "question":
                outage.strike(response.fault, lasting=response.scope == "lasting")
            return Failure(response.fault)
        outage.clear()
        try:
            return question.prompt.reply.model_validate_json(response.text)
        except ValidationError:
            return Failure(MALFORMED)

    def _send(self, question: Question[Any], model: str) -> Response:
        with self._lock:
            connection = self._connection = self._connection or Connection(self._provider, self._settings)
        prompt = question.prompt
        size = len((prompt.instructions + prompt.schema + (question.shared or "") + question.text).encode())
        most = Tokens(cache_write=size // FEWEST_BYTES_PER_TOKEN, output=prompt.max_tokens)
        worst = self._bill(question, most).cost
        ticket = self._budget.reserve(worst, 2 * prompt.seconds(self._settings.model_timeout))
        if ticket is None:
            return Response(fault=OVER_BUDGET)
        response = connection.send(question, model)
        bill = self._bill(question, response.tokens or Tokens())
        self._budget.settle(ticket, bill.cost if response.tokens else worst)
        self._count(bill)
        return response

    def _model(self, question: Question[Any]) -> str:
        return self._settings.model(question.prompt.tier, self._provider)

    def _bill(self, question: Question[Any], tokens: Tokens) -> ModelUse:
        cost = self._settings.price(question.prompt.tier).of(tokens)
        return ModelUse(requests=1, input_tokens=tokens.sent, output_tokens=tokens.output, cost=cost)

    def _count(self, use: ModelUse) -> None:
        with self._lock:
            self.use += use


def token_count(text: str) -> int:
    """An estimate: only the service has the tokenizer."""
    return round(len(text) / CHARACTERS_PER_TOKEN)

"""What the citator keeps about one case, in the store of public law.

citator/1/<case id>    reading/<decision>       its passages, each with its treatment and its link to a holding
                       place/<text>/<offset>    a place in the case's text that a check or a model pointed to
                       ruling/<holding id>      a person's approval or rejection
                       statements               the sentences that are its holdings
                       search                   when CourtListener was last searched

The blob citator/1/<case id>/adverse is the negative part of its report, as of the last refresh.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from starpage.model.citator import CitatorReport, Reading, Ruling, Search, Statements
from starpage.storage.store import Item, Store


@dataclass(frozen=True)
class Ledger:
    store: Store
    case_id: str

    @property
    def partition(self) -> str:
        return f"citator/1/{self.case_id}"

    def readings(self) -> dict[str, Reading]:
        return {key: Reading.model_validate_json(value) for key, value in self._under("reading/")}

    def save_readings(self, readings: dict[str, Reading]) -> None:
        self.store.put(
            Item(self.partition, f"reading/{key}", reading.model_dump_json(exclude_defaults=True))
            for key, reading in readings.items()
        )

    def drop_readings(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.store.delete(self.partition, f"reading/{key}")

    def place(self, sha256: str, offset: int) -> Item:
        """To be stored with others, since a check points to many cases at once."""
        return Item(self.partition, f"place/{sha256[:16]}/{offset}", "1")

    def places(self, sha256: str) -> list[int]:
        return [int(key) for key, _ in self._under(f"place/{sha256[:16]}/")]

    def statements(self) -> Statements | None:
        item = self.store.get(self.partition, "statements")
        return Statements.model_validate_json(item.value) if item else None

    def save_statements(self, statements: Statements) -> None:
        self.store.put([Item(self.partition, "statements", statements.model_dump_json())])

    def rulings(self) -> dict[str, Ruling]:
        return {key: Ruling.model_validate_json(value) for key, value in self._under("ruling/")}

    def save_ruling(self, holding_id: str, ruling: Ruling) -> None:
        self.store.put([Item(self.partition, f"ruling/{holding_id}", ruling.model_dump_json())])

    def search(self) -> Search | None:
        item = self.store.get(self.partition, "search")
        return Search.model_validate_json(item.value) if item else None

    def save_search(self, search: Search) -> None:
        self.store.put([Item(self.partition, "search", search.model_dump_json())])

    def adverse(self) -> CitatorReport | None:
        data = self.store.read(f"{self.partition}/adverse")
        return CitatorReport.model_validate_json(data) if data else None

    def save_adverse(self, report: CitatorReport) -> None:
        if report.citing or self.adverse():
            self.store.write(f"{self.partition}/adverse", report.model_dump_json().encode())

    def _under(self, prefix: str) -> list[tuple[str, str]]:
        return [(item.key.removeprefix(prefix), item.value) for item in self.store.query(self.partition, prefix)]

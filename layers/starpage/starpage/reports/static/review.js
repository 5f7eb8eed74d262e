/* The two-pane review: which citation is current, and which ones the filter lets through. */

const FILTERS = {
  all: ["All citations", () => true],
  awaiting: ["Awaiting review", (_, review) => review.awaiting],
  error: ["With errors", ({ tone }) => tone === "error"],
  warning: ["Need a look", ({ tone }) => tone === "warning"],
  unverified: ["Unverified or not checked", ({ tone }) => tone === "unverified" || tone === "unchecked"],
  undecided: ["No verdict yet", (_, review) => !review.decision],
  stale: ["Stale verdicts", (_, review) => review.stale],
  ...Object.fromEntries(
    Object.entries(DECISIONS).map(([decision, label]) => [decision, [label, (_, review) => review.decision === decision]]),
  ),
};

class Review {
  constructor(root, { brief, citations }, verdicts, filter, onMove) {
    Object.assign(this, { root, citations, verdicts, onMove });
    this.brief = new BriefPane(root.querySelector(".brief-text"), brief, citations);
    this.map = new PageMap(root.querySelector(".page-map"), brief, citations);
    this.source = new SourcePane(root, verdicts.adapter);
    this.bar = new VerdictBar(root, verdicts, citations);
    this.filter = root.querySelector(".filter");
    this.filter.append(...Object.keys(FILTERS).map((name) => new Option("", name, false, name === filter)));
    this.filter.addEventListener("change", () => {
      this.#count();
      const { id } = this.current;
      this.select(this.wanted.has(id) ? id : (this.wanted.values().next().value ?? id));
    });
    for (const button of root.querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => this.step(Number(button.dataset.step)));
    }
    for (const citation of citations) this.#sign(citation);
  }

  select(id) {
    const citation = this.citations.find((each) => each.id === id) ?? this.citations[0];
    this.current = citation;
    this.bar.show(citation);
    this.#count();
    const card = this.#card(citation);
    card.classList.toggle("proposition-lit", this.brief.show(citation));
    this.map.show(citation);
    this.source.show(citation);
    this.onMove({ id: citation.id, filter: this.filter.value });
  }

  /* From the current citation, which a verdict may just have taken out of the filter. */
  step(direction) {
    const from = this.citations.indexOf(this.current);
    const onward = direction > 0 ? this.citations.slice(from + 1) : this.citations.slice(0, from).reverse();
    const next = onward.find(({ id }) => this.wanted.has(id));
    if (next) this.select(next.id);
  }

  verdictChanged(id) {
    this.#sign(this.citations.find((citation) => citation.id === id));
    this.#count();
    this.bar.refresh();
  }

  #sign(citation) {
    for (const { signs } of [this.brief, this.map]) showSign(signs.get(citation.id), citation, this.verdicts.of(citation.id));
  }

  #count() {
    const reviews = this.citations.map(({ id }) => this.verdicts.of(id));
    for (const option of this.filter.options) {
      const [label, passes] = FILTERS[option.value];
      const ids = this.citations.filter((citation, index) => passes(citation, reviews[index])).map(({ id }) => id);
      const text = `${label} (${ids.length})`;
      if (option.text !== text) option.text = text;
      if (option.selected) this.wanted = new Set(ids);
    }
    this.map.narrow(this.wanted);
    const place = [...this.wanted].indexOf(this.current.id) + 1;
    this.root.querySelector(".position").textContent = `${place || "–"} of ${this.wanted.size}`;
  }

  /* The report's own entry, so that the two views cannot differ. */
  #card({ id, place, tone, label }) {
    const copy = (part) => this.root.querySelector(`#${id} ${part}`).cloneNode(true);
    const detail = copy(".detail");
    const result = detail.querySelector(`.finding.${tone}`) ? "" : element("span", `badge ${tone}`, label);
    const card = this.root.querySelector(".card");
    card.replaceChildren(element("header", "", copy(".cited"), result, element("span", "place quiet", place)), detail);
    card.scrollTop = 0;
    return card;
  }
}

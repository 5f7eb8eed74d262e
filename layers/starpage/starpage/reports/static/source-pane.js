/* The cited authority in full, opened at the passage, with its page breaks and a search. */

const PART_NAMES = {
  headmatter: "Front matter",
  syllabus: "Syllabus",
  majority: "Opinion of the court",
  plurality: "Plurality opinion",
  concurrence: "Concurrence",
  dissent: "Dissent",
  mixed: "Concurring in part, dissenting in part",
  separate: "Separate opinion",
  unknown: "Opinion",
};
const MOST_HITS = 500;

class SourcePane {
  #loaded = new Map();
  #hits = [];
  #hit = 0;

  constructor(root, adapter) {
    this.adapter = adapter;
    this.pane = root.querySelector(".source-text");
    this.title = root.querySelector(".source-title");
    this.link = root.querySelector(".source-link");
    this.search = root.querySelector(".source-search");
    this.tally = root.querySelector(".search-tally");
    // Never disabled, even without a source: after "/", a search for "1983" would otherwise give verdicts.
    this.search.addEventListener("input", () => this.source && this.#find());
    this.search.addEventListener("keydown", (event) => {
      // The browser would empty the box, and leave its hits on show.
      if (event.key === "Escape") event.preventDefault();
      if (event.key !== "Enter" || !this.#hits.length) return;
      this.#hit = (this.#hit + (event.shiftKey ? -1 : 1) + this.#hits.length) % this.#hits.length;
      this.#draw();
    });
  }

  async show(citation) {
    this.citation = citation;
    this.search.value = "";
    let missing = "No text of this authority was obtained, so nothing here has been compared with it.";
    if (citation.source && !this.#loaded.has(citation.source)) {
      this.#open(null, "Loading…");
      try {
        this.#loaded.set(citation.source, await this.adapter.source(citation.source));
      } catch (error) {
        missing = `The source could not be loaded. ${error.message}`;
      }
    }
    if (this.citation === citation) this.#open(this.#loaded.get(citation.source), missing);
  }

  #open(source, missing) {
    this.source = source;
    this.#hits = [];
    this.link.hidden = !this.citation.url;
    this.link.href = this.citation.url ?? "#";
    this.title.textContent = this.title.title = source ? titleOf(source) : "Source";
    this.tally.textContent = "";
    if (source) this.#find();
    else this.pane.replaceChildren(element("p", "absent", missing));
  }

  #find() {
    const words = this.search.value.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const loosely = words.replace(/\s+/g, "\\s+").replace(/['‘’]/g, "['‘’]").replace(/["“”]/g, '["“”]');
    this.#hits = [];
    this.#hit = 0;
    for (const match of words ? this.source.text.matchAll(new RegExp(loosely, "gi")) : []) {
      if (this.#hits.push({ start: match.index, end: match.index + match[0].length }) === MOST_HITS) break;
    }
    this.#draw();
  }

  #draw() {
    const { text, parts } = this.source;
    const at = offsetsIn(text);
    const ranges = this.#ranges(at);
    const inserts = this.#inserts(at);
    const aside = parts.filter(([kind]) => !["majority", "unknown"].includes(kind)).map(([, from, to]) => [at(from), at(to)]);
    const paragraphs = [];
    let start = 0;
    let next = 0;
    for (const { length } of text.split("\n\n")) {
      const end = start + length;
      const own = [];
      for (; inserts[next]?.at <= end; next++) own.push({ ...inserts[next], at: Math.max(inserts[next].at, start) });
      const className = aside.some(([from, to]) => from <= start && start < to) ? "aside" : "";
      paragraphs.push(element("p", className, ...markedText(text, start, end, ranges, own)));
      start = end + 2;
    }
    this.pane.replaceChildren(...sheets(paragraphs));
    const { length } = this.#hits;
    const tally = length ? `${this.#hit + 1} of ${length}${length === MOST_HITS ? "+" : ""}` : "No match";
    this.tally.textContent = this.search.value.trim() && tally;
    const target = [".this-hit", ".matched", ".anchored", ".passage", ".pinned"].reduce(
      (found, selector) => found ?? this.pane.querySelector(selector),
      null,
    );
    if (target) reveal(this.pane, target, 0.22);
    else this.pane.scrollTop = 0;
  }

  #ranges(at) {
    const { passage, highlights, anchors } = this.citation;
    const spans = (list, className, marks) => list.map(([start, end]) => ({ start: at(start), end: at(end), className, marks }));
    return [
      ...spans(passage && !highlights.length ? [passage] : [], "passage", false),
      ...spans(highlights, "matched", true),
      ...spans(anchors, "anchored", true),
      ...this.#hits.map((hit, index) => ({ ...hit, className: index === this.#hit ? "hit this-hit" : "hit", marks: true })),
    ];
  }

  #inserts(at) {
    const { parts, footnotes, paginations } = this.source;
    const { reporter, pin } = this.citation;
    // Another reporter's pages are better than none, but only under that reporter's name.
    const cited = paginations.find(({ cite }) => cite[0] === reporter?.[0] && cite[1] === reporter[1]);
    const pagination = cited ?? paginations[0];
    const series = cited || !pagination ? "" : `${pagination.cite[1]} `;
    const pinned = (page) => (cited && page === Number.parseInt(pin, 10) ? " pinned" : "");
    const insert = (offset, ...made) => ({ at: at(offset), node: element(...made) });
    return [
      ...parts.map(([kind, start, , author]) => insert(start, "span", "part", PART_NAMES[kind], author ? ` · ${author}` : "")),
      ...(pagination?.marks ?? []).map(([offset, page]) => insert(offset, "span", `star${pinned(page)}`, `${series}*${page}`)),
      ...footnotes.flatMap(([label, start, , call]) => (call === null ? [start] : [start, call]).map((offset) => insert(offset, "sup", "", label))),
    ].sort((a, b) => a.at - b.at);
  }
}

function titleOf({ title, authority, as_of: date }) {
  return [title, authority && !title.includes(authority) && authority, date && `as of ${date}`].filter(Boolean).join(", ");
}

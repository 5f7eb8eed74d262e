/* The brief, with its citations marked and the current one's proposition and quotations lit. */

class BriefPane {
  #lit = [];

  constructor(pane, brief, citations) {
    Object.assign(this, { pane, brief });
    this.signs = new Map(citations.map((citation) => [citation.id, signFor(citation)]));
    this.cited = Map.groupBy(citations, (citation) => citation.block);
    this.labels = new Map(brief.pages.map((page) => [page.pdf_page, page.label]));
    let reached = 0;
    let footnote = null;
    this.paragraphs = brief.blocks.map((block, index) => {
      // A footnote follows its call, so the pages it runs over are not the body's page breaks.
      block.breaks = block.footnote ? [] : block.pages.filter(([, page]) => page > reached);
      reached = block.breaks.at(-1)?.[1] ?? reached;
      block.opensNote = block.footnote && block.footnote !== footnote;
      footnote = block.footnote;
      const className = `${block.kind} ${block.zone}${block.footnote ? " footnote" : ""}`;
      return element("p", className, ...this.#nodes(index, []));
    });
    pane.replaceChildren(...sheets(this.paragraphs));
  }

  /* Returns whether the proposition is among the lit words. */
  show(citation) {
    const lights = [{ block: citation.block, ...this.#range(citation.block, citation.span, "current") }];
    for (const [block, span] of citation.quotes) lights.push({ block, ...this.#range(block, span, "quoted"), marks: true });
    const proposition = this.#proposition(citation);
    if (proposition) lights.push(proposition);
    const lit = lights.map(({ block }) => block);
    for (const index of new Set([...this.#lit, ...lit])) {
      this.paragraphs[index].replaceChildren(...this.#nodes(index, lights.filter(({ block }) => block === index)));
    }
    this.#lit = lit;
    reveal(this.pane, this.signs.get(citation.id), 0.5);
    return Boolean(proposition);
  }

  #proposition({ block, span, proposition }) {
    for (const index of proposition ? [block, block - 1] : []) {
      const text = this.brief.blocks[index]?.text ?? "";
      const before = text.lastIndexOf(proposition, index === block ? span[0] : Infinity);
      const start = before < 0 ? text.indexOf(proposition) : before;
      if (start >= 0) return { block: index, start, end: start + proposition.length, className: "proposition" };
    }
    return null;
  }

  #range(index, [start, end], className) {
    const at = offsetsIn(this.brief.blocks[index].text);
    return { start: at(start), end: at(end), className };
  }

  #nodes(index, lights) {
    const block = this.brief.blocks[index];
    const at = offsetsIn(block.text);
    const citations = this.cited.get(index) ?? [];
    const ranges = [
      ...block.italics.map(([start, end]) => ({ start: at(start), end: at(end), className: "italic" })),
      ...citations.map(({ id, span, tone }) => ({ ...this.#range(index, span, `cite ${tone}`), id })),
      ...lights,
    ];
    const inserts = [
      ...block.breaks.map(([offset, page]) => ({ at: wordStart(block.text, at(offset)), node: this.#pageBreak(page) })),
      ...citations.map(({ id, span }) => ({ at: at(span[1]), node: this.signs.get(id) })),
      ...block.calls.map(([offset, label]) => ({ at: at(offset), node: element("sup", "", label) })),
    ];
    if (block.opensNote) inserts.push({ at: 0, node: element("sup", "", `${block.footnote} `) });
    return markedText(block.text, 0, block.text.length, ranges, inserts);
  }

  #pageBreak(page) {
    const label = this.labels.get(page);
    return element("span", "page-break", label ? `Page ${label}` : `PDF page ${page}`);
  }
}

/* A word that was hyphenated over a page break is shown whole, after it. */
function wordStart(text, offset) {
  return text.lastIndexOf(" ", offset) + 1;
}

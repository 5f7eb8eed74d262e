/* The brief at a glance: a row for each page, a sign for each citation. */

class PageMap {
  constructor(pane, brief, citations) {
    this.pane = pane;
    this.signs = new Map(citations.map((citation) => [citation.id, signFor(citation)]));
    const onPage = Map.groupBy(citations, (citation) => citation.pdfPage);
    const pages = [...brief.pages, { pdf_page: null, label: "" }];
    for (const { pdf_page: number, label, unread } of pages) {
      const signs = (onPage.get(number) ?? []).map(({ id }) => this.signs.get(id));
      if (!signs.length && !unread) continue;
      const contents = unread ? [element("span", "quiet", "not read")] : signs;
      pane.append(element("div", "", element("span", "page", label ?? `PDF ${number}`), element("span", "signs", ...contents)));
    }
  }

  show({ id }) {
    this.pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.signs.get(id).setAttribute("aria-current", "true");
    reveal(this.pane, this.signs.get(id));
  }

  narrow(wanted) {
    for (const [id, sign] of this.signs) sign.toggleAttribute("data-filtered", !wanted.has(id));
  }
}

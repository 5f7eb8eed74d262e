/* The page as a whole: its two views, the keyboard, the review's status and the export. */

const KEYS = {
  j: (review) => review.step(1),
  k: (review) => review.step(-1),
  1: (review) => review.bar.decide("verified"),
  2: (review) => review.bar.decide("needs_attention"),
  3: (review) => review.bar.decide("rejected"),
  0: (review) => review.bar.decide(null),
  n: (review) => review.bar.note.focus(),
  f: (review) => review.filter.focus(),
  "/": (review) => review.source.search.focus(),
};

/* Brings `render_workspace`'s markup to life. Resolves to a function that lets go of the window. */
async function mount(root, adapter) {
  const data = embedded(root, "workspace");
  const listening = new AbortController();
  const listen = (target, type, handler) => target.addEventListener(type, handler, { signal: listening.signal });
  if (!data.citations.length) return () => {};

  const state = await adapter.load();
  const views = root.querySelector(".workspace");
  let review;
  const verdicts = new Verdicts(adapter, state, (id) => {
    review.verdictChanged(id);
    showStatus(root, data.citations, verdicts);
  });

  // The history entry outlives a reload and leaves the address to the app.
  const place = () => (history.state?.starpage?.check === state.check ? history.state.starpage : {});
  const remember = (change) => history.replaceState({ ...history.state, starpage: { ...place(), check: state.check, ...change } }, "");

  function open(view, id = place().id) {
    views.dataset.view = view;
    for (const tab of root.querySelectorAll("[data-opens]")) tab.setAttribute("aria-pressed", tab.dataset.opens === view);
    remember({ view });
    // The report scrolls in its own box, which takes Page Down only while it has the focus.
    if (view === "report") return root.querySelector(".report-view").focus({ preventScroll: true });
    review ??= new Review(root, data, verdicts, place().filter, remember);
    review.select(id);
  }

  listen(root, "click", (event) => {
    const { opens, citation } = event.target.closest("[data-opens], [data-citation]")?.dataset ?? {};
    const anchor = event.target.closest('.report a[href^="#"]');
    if (opens || citation) open(opens ?? "review", citation);
    else if (anchor) root.querySelector(anchor.hash).scrollIntoView();
    if (anchor) event.preventDefault();
  });
  listen(document, "keydown", (event) => {
    if (event.key === "Escape") return event.target.blur();
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea")) return;
    const reviewing = views.dataset.view === "review";
    if (event.key === "r") open(reviewing ? "report" : "review");
    else if (!reviewing && event.key === "j") open("review");
    else if (reviewing && KEYS[event.key]) KEYS[event.key](review);
    else return;
    event.preventDefault();
  });
  listen(window, "pagehide", () => review?.bar.saveNote());
  listen(window, "beforeunload", (event) => verdicts.held.size && event.preventDefault());

  if (adapter.exportReview) offerExport(root, adapter);
  root.querySelector(".toolbar").hidden = false;
  showStatus(root, data.citations, verdicts);
  open(place().view ?? "report");
  return () => {
    review?.bar.saveNote();
    listening.abort();
  };
}

function showStatus(root, citations, verdicts) {
  const reviews = citations.map(({ id }) => verdicts.of(id));
  const awaiting = reviews.filter((review) => review.awaiting).length;
  const open = awaiting || verdicts.state.breaks.length;
  root.querySelector(".status").replaceChildren(
    element("span", `badge ${open ? "warning" : "found"}`, open ? `Awaiting review: ${awaiting}` : "Nothing awaits review"),
    element("span", "quiet", `${reviews.filter((review) => review.decision).length} of ${reviews.length} ruled on`),
  );
}

function offerExport(root, adapter) {
  const form = root.querySelector(".export");
  const name = form.querySelector("input");
  form.hidden = false;
  name.value = adapter.name;
  name.addEventListener("input", () => (adapter.name = name.value));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const file = new Blob([JSON.stringify(adapter.exportReview(), null, 1)], { type: "application/json" });
    const link = Object.assign(element("a"), { href: URL.createObjectURL(file), download: "review.json" });
    link.click();
    URL.revokeObjectURL(link.href);
    form.querySelector("[popover]").showPopover();
  });
}

window.Starpage = { mount, httpAdapter };

// The standalone file carries its own review; an app calls `mount` itself.
if (document.querySelector('script[data-name="review"]')) mount(document.body, fileAdapter(document.body));

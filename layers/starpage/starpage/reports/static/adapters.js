/* Where verdicts are kept and sources come from. The page knows nothing else of its surroundings.
 *
 * An adapter has:
 *   reviewer        the signed-in name; absent when the reviewer types one, and then `name` holds it
 *   load()          -> Promise<ReviewState>, each citation with its standing verdict
 *   save(ruling)    -> Promise<{verdict, caution?}> once recorded, or Promise<{standing}> with nothing
 *                      recorded when `ruling.replaces` is not the standing verdict's id; rejects on failure
 *   source(id)      -> Promise<Source | null>
 *   exportReview()  -> ReviewFile; only where verdicts must be carried back by hand
 * The records are those of model/review.py and model/source.py.
 *
 * To show a check in an app: load `reports.html.SCRIPTS` and `STYLES` (joined by `reports.pages.assets`),
 * put `reports.html.render_workspace(report, document)` in an element of fixed height, and call
 *   const unmount = await Starpage.mount(element, Starpage.httpAdapter(checkUrl, reviewer, authorisedFetch));
 * The server answers:
 *   GET  <checkUrl>/review        pipeline.review.review_state
 *   POST <checkUrl>/verdicts      a Ruling, to record_verdict: the Verdict, or 409 {"standing": Verdict | null}
 *   GET  <checkUrl>/source?id=    the Source, or 404
 */

function httpAdapter(checkUrl, reviewer, send = fetch) {
  async function body(response) {
    if (response.status === 401) throw new Error("You are signed out. Sign in again.");
    if (response.ok) return response.json();
    const { message } = await response.json().catch(() => ({}));
    throw new Error(message ?? `The server answered ${response.status}.`);
  }
  return {
    reviewer,
    load: async () => body(await send(`${checkUrl}/review`)),
    async save(ruling) {
      const response = await send(`${checkUrl}/verdicts`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(ruling),
        // A note is saved as the page closes.
        keepalive: true,
      });
      const refusal = response.status === 409 && (await response.clone().json());
      return refusal && "standing" in refusal ? refusal : { verdict: await body(response) };
    },
    async source(id) {
      const response = await send(`${checkUrl}/source?id=${encodeURIComponent(id)}`);
      return response.status === 404 ? null : body(response);
    },
  };
}

/* Verdicts are filed under the series, not the check, so they reach the next draft's page even if never exported. */
function fileAdapter(root) {
  const state = embedded(root, "review");
  const prefix = `starpage/1/${state.series}/`;
  const recorded = new Map(Object.values(state.citations).map(({ key, verdict }) => [key, verdict]));
  const unstored = new Map();

  function put(name, value) {
    try {
      localStorage.setItem(name, value);
      unstored.delete(name);
    } catch {
      unstored.set(name, value);
    }
  }

  function stored() {
    try {
      return new Map([...Object.entries(localStorage), ...unstored]);
    } catch {
      return unstored;
    }
  }

  /* One item for each verdict, so that two tabs never write the same one. Oldest first. */
  function given() {
    const items = [...stored()].filter(([name]) => name.startsWith(prefix)).map(([, json]) => JSON.parse(json));
    return items.sort((a, b) => a.order - b.order);
  }

  function standing(verdicts) {
    const latest = new Map(recorded);
    for (const verdict of verdicts) {
      if (verdict.replaces === (latest.get(verdict.key)?.id ?? null)) latest.set(verdict.key, verdict);
    }
    return latest;
  }

  return {
    get name() {
      return stored().get("starpage/1/reviewer") ?? "";
    },
    set name(typed) {
      put("starpage/1/reviewer", typed.trim());
    },
    async load() {
      const latest = standing(given());
      for (const citation of Object.values(state.citations)) citation.verdict = latest.get(citation.key);
      return state;
    },
    async save(ruling) {
      const verdicts = given();
      const current = standing(verdicts).get(ruling.key);
      if (ruling.replaces !== (current?.id ?? null)) return { standing: current };
      const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
      const at = new Date().toISOString();
      const verdict = { ...ruling, id, check: state.check, reviewer: this.name, at, order: verdicts.length };
      put(prefix + id, JSON.stringify(verdict));
      return { verdict, caution: unstored.size ? "This browser cannot keep verdicts. Export before you close it." : "" };
    },
    source: async (id) => embedded(root, `source ${id}`),
    exportReview() {
      const verdicts = given().map((verdict) => ({ ...verdict, reviewer: verdict.reviewer || this.name }));
      for (const verdict of verdicts) put(prefix + verdict.id, JSON.stringify(verdict));
      return { format_version: 1, check: state.check, verdicts };
    },
  };
}

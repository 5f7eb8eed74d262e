/* A matter's jobs, newest first, each kept up to date while it runs. */

import { badge, button, fill, h, hint, moment } from "./dom.js";
import { KINDS } from "./kinds.js";
import { jobLink } from "./places.js";
import { describe, follow, hasResult } from "./progress.js";

const ROWS_AT_ONCE = 20;

export function jobList(visit, jobs) {
  if (!jobs.length) return hint("Nothing has been checked in this matter yet.");
  const unshown = jobs.toSorted((a, b) => new Date(b.created_at) - new Date(a.created_at));
  const superseded = new Set(jobs.filter((job) => job.kind === "check" && job.status === "done").map((job) => job.follows));
  const rows = h("tbody");
  const more = button("Show older", showMore);
  // One request at a time: each reads a whole report.
  let standings = Promise.resolve();

  function showMore() {
    rows.append(...unshown.splice(0, ROWS_AT_ONCE).map(row));
    more.hidden = !unshown.length;
  }

  function row(listed) {
    const kind = KINDS[listed.kind];
    const [result, review] = [h("td", { className: "result" }), h("td", { className: "result" })];
    const failed = (cell) => (error) => fill(cell, badge("unverified", error.message));
    follow(listed, visit.signal, (job) => fill(result, describe(job))).then((job) => {
      if (!hasResult(job)) return job && fill(result, [describe(job), job.status === "failed" && hint(job.error)]);
      fill(result, kind.result(job));
      standings = standings.then(async () => visit.signal.aborted || fill(review, await kind.standing?.(job))).catch(failed(review));
    }, failed(result));
    const details = [moment(listed.created_at), listed.created_by, superseded.has(listed.id) && "superseded by a later check"];
    const title = h("td", {}, h("a", { className: "words", href: jobLink(listed) }, listed.title), hint(details.filter(Boolean).join(" · ")));
    return h("tr", { className: superseded.has(listed.id) ? "superseded" : "" }, title, result, review);
  }

  showMore();
  const headings = ["Document", "Result", "Review"].map((name) => h("th", { scope: "col" }, name));
  return [h("table", { className: "jobs" }, h("thead", {}, h("tr", {}, headings)), rows), more];
}

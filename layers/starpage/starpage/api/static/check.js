/* A check, as a kind of job. Its view is the review page of reports/static, with the server as its adapter. */

import { reporting } from "./dialogs.js";
import { badge, button, count, h, hint } from "./dom.js";
import { KINDS } from "./kinds.js";
import { jobLink } from "./places.js";
import { call, download, everything, matterPath, send } from "./service.js";
import { checkAgain, dropZone, nextDraft } from "./submitting.js";

const REPORTS = { html: "Report and review page (HTML)", docx: "Draft with comments (Word)", md: "Report (Markdown)", json: "Report (JSON)" };
const AUDITS = { html: "Audit record, to print (HTML)", json: "Audit record (JSON)" };

const checkPath = (job) => `${matterPath(job.matter)}/checks/${job.id}`;

export default { noun: "check", starter: dropZone, retry: checkAgain, result, standing, open };

function result({ summary: { citations, errors, warnings, complete } }) {
  const badges = [
    errors > 0 && badge("error", count(errors, "error")),
    warnings > 0 && badge("warning", `${warnings.toLocaleString()} unverified or in doubt`),
    !complete && badge("unverified", "Incomplete"),
  ].filter(Boolean);
  const clear = citations ? badge("found", "No errors found") : badge("unchecked", "Nothing to check");
  return [badges.length ? badges : clear, hint(count(citations, "citation"))];
}

async function standing(job) {
  const { status, awaiting, breaks, citations } = await call("GET", `${checkPath(job)}/review`);
  if (breaks.length) return badge("error", "History altered");
  const reviews = Object.values(citations);
  const decisions = reviews.filter(({ verdict, changed }) => verdict?.decision && !changed.length).map(({ verdict }) => verdict.decision);
  const rejected = decisions.filter((decision) => decision === "rejected").length;
  return [
    status === "awaiting_review" ? badge("warning", `Awaiting review: ${awaiting}`) : badge("found", "Nothing awaits review"),
    hint(`${decisions.length} of ${reviews.length} ruled on`, rejected > 0 && `, ${rejected} rejected`),
  ];
}

async function open(visit, matter, job) {
  const [{ markup, options, formats, missing }, jobs] = await Promise.all([
    call("GET", `${checkPath(job)}/workspace`),
    everything(`${matterPath(matter.id)}/jobs`),
  ]);
  // The server's templates have escaped every word in it, and the page's policy runs no inline script.
  const contents = h("div", { className: "checked" });
  contents.innerHTML = markup;
  contents.querySelector(".source > header").append(...citationActions(visit, matter, job, contents));
  const later = jobs.find((other) => other.kind === "check" && other.follows === job.id && other.status === "done");
  const actions = [
    later && h("a", { href: jobLink(later) }, badge("warning", "Open the later check")),
    !matter.closed && button("Add sources", () => checkAgain(visit, matter, job, options, missing)),
    !matter.closed && button("Next draft", () => nextDraft(visit, matter, job, options)),
    !matter.closed && Object.values(KINDS).map((kind) => kind.checkAction?.(visit, matter, job)),
    downloads(visit, job, formats),
  ];
  async function mounted() {
    const unmount = await Starpage.mount(contents, adapter(visit, job));
    if (visit.signal.aborted) unmount();
    else visit.signal.addEventListener("abort", unmount);
  }
  return { contents, actions, mounted };
}

/* Leaving, reloading and the audit record all wait for verdicts that are still on their way. */
function adapter(visit, job) {
  const http = Starpage.httpAdapter(checkPath(job), visit.me.name, send);
  let saving = null;
  visit.settle = async () => {
    document.activeElement.blur();
    do await Promise.allSettled([saving]).then(() => new Promise((resolve) => setTimeout(resolve)));
    while (saving);
  };
  window.addEventListener("beforeunload", (event) => saving && event.preventDefault(), { signal: visit.signal });
  return { ...http, save: (ruling) => (saving = http.save(ruling).finally(() => (saving = null))) };
}

function citationActions(visit, matter, job, contents) {
  const current = () => contents.querySelector(".page-map [aria-current]").dataset.citation;
  const actions = matter.closed ? [] : Object.values(KINDS).flatMap((kind) => kind.citationAction ?? []);
  return actions.map(({ label, act }) => button(label, reporting(() => act(visit, matter, job, current()))));
}

function downloads(visit, job, formats) {
  const item = (label, method, path) =>
    button(
      label,
      reporting(async () => {
        menu.hidePopover();
        await visit.settle();
        await download(method, `${checkPath(job)}/${path}`);
      }),
    );
  const menu = h(
    "div",
    { className: "menu", popover: "auto" },
    Object.entries(REPORTS).map(([form, label]) => formats.includes(form) && item(label, "GET", `reports/${form}`)),
    h("hr"),
    Object.entries(AUDITS).map(([form, label]) => item(label, "POST", `audit/${form}`)),
  );
  return [h("button", { popoverTargetElement: menu }, "Download"), menu];
}

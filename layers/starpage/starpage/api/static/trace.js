/* A trace, as a kind of job. Its view is the report's timeline, under any question that it has paused on. */

import { ask, reporting } from "./dialogs.js";
import { badge, button, count, field, h, hint, tick } from "./dom.js";
import { go, jobLink } from "./places.js";
import { reportButtons } from "./reports.js";
import { call, matterPath } from "./service.js";
import { MODELS } from "./submitting.js";

const WITHOUT_CHOOSING = { pin: "Search them all", candidates: "Read none of them", checkpoint: "Continue" };

const tracePath = (job) => `${matterPath(job.matter)}/traces/${job.id}`;

export default { noun: "trace", starter, result, open, citationAction: { label: "Trace this", act: traceCitation } };

function starter(visit, matter) {
  const fields = () => [
    field("Citation", h("input", { name: "cite", required: true, maxLength: 500 }), "One case, in full, with its pin."),
    field("Proposition", h("textarea", { name: "proposition", rows: 4, required: true, spellcheck: false }), "150 words at most."),
  ];
  const seed = (form) => ({ cite: form.cite.value, proposition: form.proposition.value });
  return button("Trace a proposition", () => begin(visit, matter, fields(), seed));
}

function traceCitation(visit, matter, check, citation) {
  const words = h("textarea", { name: "proposition", rows: 3, spellcheck: false });
  const fields = field("Proposition", words, "Leave this empty to trace what the brief cites the case for.");
  begin(visit, matter, fields, (form) => ({ check: check.id, citation, proposition: form.proposition.value.trim() || null }));
}

function begin({ me }, matter, fields, seed) {
  const modelAllowed = me.model !== "none" && matter.allow_model;
  ask({
    title: "Trace a proposition to its origin",
    contents: [
      fields,
      tick("siblings", false, "Trace every case of a string cite"),
      !me.offline && tick("online", true, "Look up opinions online, by citation"),
      modelAllowed && tick("model", false, `Follow paraphrase with Claude, which sends the proposition to ${MODELS[me.model]}`),
    ],
    verb: "Trace",
    async act(form) {
      const judged = Boolean(form.model?.checked);
      const options = { siblings: form.siblings.checked, offline: !form.online?.checked, model: judged ? me.model : "none", critic: judged };
      go(jobLink(await call("POST", `${matterPath(matter.id)}/traces`, { ...seed(form), options })));
    },
  });
}

function result({ status, summary }) {
  if (status === "paused") return badge("warning", "Waiting for your decision");
  const { hops, complete } = summary;
  return [complete ? badge("found", "Traced") : badge("unverified", "Not traced to an origin"), hint(count(hops, "opinion"))];
}

async function open(visit, matter, job) {
  const [{ pause }, { html }] = await Promise.all([call("GET", tracePath(job)), call("GET", `${tracePath(job)}/timeline`)]);
  // The server's template has escaped every word in it, and the page's policy runs no inline script.
  const contents = Object.assign(h("main"), { innerHTML: html });
  if (pause) contents.querySelector(".trace h2").before(question(job, pause));
  return { contents, actions: job.status === "done" && reportButtons(tracePath(job)) };
}

function question(job, { number, kind, question: text, choices }) {
  const boxes = choices.map(() => h("input", { type: kind === "pin" ? "radio" : "checkbox", name: "choice" }));
  const answer = (action) =>
    reporting(async () => {
      const chosen = boxes.flatMap((box, index) => (box.checked ? index + 1 : []));
      await call("POST", `${tracePath(job)}/decision`, { action, choices: chosen, pause: number });
      go();
    });
  return h(
    "section",
    { className: "question", ariaLabel: "Paused" },
    h("p", {}, badge("warning", "Paused."), ` ${text}`),
    choices.map((choice, index) => h("label", {}, boxes[index], ` ${choice}`)),
    h(
      "footer",
      {},
      choices.length > 0 && button("Go on with my choice", answer("choose"), "primary"),
      button(WITHOUT_CHOOSING[kind], answer("continue"), choices.length ? "" : "primary"),
      button("Stop here", answer("stop")),
    ),
  );
}

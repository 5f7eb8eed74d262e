/* An argument analysis, as a kind of job. The server draws its chains, as in the standalone file. */

import { ask } from "./dialogs.js";
import { badge, button, count, field, h, hint } from "./dom.js";
import { go, jobLink } from "./places.js";
import { reportButtons } from "./reports.js";
import { call, matterPath } from "./service.js";

const argumentPath = (job) => `${matterPath(job.matter)}/arguments/${job.id}`;
const mayAsk = (visit, matter) => visit.me.model !== "none" && matter.allow_model && !matter.closed;
const lines = (text) => text.split("\n").filter((line) => line.trim());

export default { noun: "analysis", starter, checkAction, result, open };

function result({ status, summary }) {
  const badges = [
    status === "paused" && badge("unverified", "Held for a person"),
    summary.high_risk && badge("error", "High risk"),
    summary.withdrawn > 0 && badge("error", `${summary.withdrawn} withdrawn`),
    summary.preliminary > 0 && badge("warning", `${summary.preliminary} preliminary`),
    !summary.high_risk && summary.low > 0 && badge("warning", `${summary.low} low`),
    summary.speculative > 0 && badge("unverified", `${summary.speculative} speculative`),
    !summary.complete && badge("unverified", "Incomplete"),
  ].filter(Boolean);
  return [badges.length ? badges : badge("found", "Every conclusion stands"), hint(`Argument analysis of ${count(summary.issues, "issue")}`)];
}

function checkAction(visit, matter, check) {
  const submission = ({ jurisdiction }) => ({ check: check.id, jurisdiction: jurisdiction.value.trim() || null });
  const contents = () => forum("Leave it empty to take the court from the caption.", false);
  return mayAsk(visit, matter) && button("Analyse the argument", () => commission(visit, matter, contents(), submission));
}

function starter(visit, matter) {
  const area = (name, required) => h("textarea", { name, required, rows: 3 });
  const contents = () => [
    field("Question", area("question", true)),
    forum("As in 9th Cir. or S.D.N.Y.", true),
    field("Facts", area("facts", false), "One on each line."),
    field("Authorities", area("authorities", true), "One full citation on each line. They are checked first."),
  ];
  const submission = ({ question, jurisdiction, facts, authorities }) => ({
    question: { question: question.value, jurisdiction: jurisdiction.value, facts: lines(facts.value), authorities: lines(authorities.value) },
  });
  return mayAsk(visit, matter) && button("Analyse a question", () => commission(visit, matter, contents(), submission));
}

const forum = (help, required) => field("Forum", h("input", { name: "jurisdiction", required, maxLength: 200 }), help);

function commission(visit, matter, contents, submission) {
  const limit = h("input", { name: "cost", type: "number", min: 0, step: "any", placeholder: "10" });
  ask({
    title: "Analyse the argument",
    contents: [contents, field("Cost limit, in dollars", limit), hint("The whole text and the cited passages are sent to the model.")],
    verb: "Analyse",
    async act(form) {
      const terms = { model: visit.me.model, max_cost: form.cost.value ? Number(form.cost.value) : null };
      go(jobLink(await call("POST", `${matterPath(matter.id)}/arguments`, { ...submission(form), ...terms })));
    },
  });
}

async function open(visit, matter, job) {
  const { markup, check } = await call("GET", `${argumentPath(job)}/view`);
  // The server's templates have escaped every word in it, and the page's policy runs no inline script.
  const contents = Object.assign(h("div", { onclick: jumpWithin }), { innerHTML: markup });
  const actions = [
    h("a", { href: jobLink({ matter: matter.id, id: check }) }, "Open the check"),
    reportButtons(argumentPath(job)),
    job.status === "paused" && !matter.closed && button("Release", () => release(visit, job), "primary"),
  ];
  return { contents, actions };
}

/* The address's fragment is the app's own, so a link within the report scrolls instead. */
function jumpWithin(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link) return;
  event.preventDefault();
  const target = document.getElementById(link.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target.scrollIntoView();
}

function release(visit, job) {
  ask({
    title: "Release this analysis?",
    contents: [
      h("p", {}, `It will record that ${visit.me.name} read it and that it may be used. No confidence changes.`),
      field("Note", h("textarea", { name: "note", rows: 3, maxLength: 5000 })),
    ],
    verb: "Release",
    async act({ note }) {
      await call("POST", `${argumentPath(job)}/release`, { note: note.value });
      go();
    },
  });
}

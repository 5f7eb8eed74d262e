/* The citator: what later courts did with a case, holding by holding. */

import { badge, button, count, field, fill, h, hint, moment } from "./dom.js";
import { citatorLink, go, jobLink } from "./places.js";
import { call } from "./service.js";
import { toneOf, treatmentPlot } from "./treatment-plot.js";

const SHOWN = 8;
const caption = (decision) =>
  `${[decision.case_name, decision.authority].filter(Boolean).join(", ") || "A later decision"}${decision.year ? ` (${decision.year})` : ""}`;
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const done = (decision) => capitalised(decision.treatment) + (decision.in_part ? " in part" : "");
const by = (decision) => (decision.recognized ? "as recognized in" : "by");
const isAdverse = (decision) => ["error", "warning"].includes(toneOf(decision.treatment));

export async function citatorView(visit, encoded) {
  const citation = decodeURIComponent(encoded ?? "");
  const result = h("div", { className: "result-of-search" });
  visit.show({ crumbs: [h("span", { ariaCurrent: "page" }, "Citator")] }, h("main", { className: "citator" }, searchForm(citation), result));
  if (!citation) return fill(result, hint("See which of a case’s holdings later courts followed or rejected, in their own words."));
  fill(result, h("p", { role: "status" }, "Reading the citing decisions…"));
  try {
    show(result, await call("GET", `api/citator?citation=${encodeURIComponent(citation)}`));
  } catch (error) {
    if (error.status === 401) throw error;
    fill(result, h("p", { role: "alert" }, badge("unverified", error.message)));
  }
}

/* What the refresh has found for a matter. */
export function noticeList(matter, notices) {
  const item = (notice) =>
    h(
      "li",
      {},
      badge(toneOf(notice.treatment), done(notice)),
      " ",
      h("a", { href: citatorLink(notice.authority) }, caption(notice)),
      `, ${by(notice)} ${caption(notice.by)}. Cited in `,
      h("a", { href: jobLink({ matter: matter.id, id: notice.check }) }, notice.filename),
      notice.pages.length ? ` at ${notice.pages.join(", ")}.` : ".",
    );
  return notices.length > 0 && h("section", { className: "notices" }, h("h2", {}, "Changed since it was checked"), h("ul", {}, notices.map(item)));
}

function searchForm(citation) {
  const input = h("input", { type: "search", value: citation, required: true, maxLength: 500, placeholder: "550 U.S. 544" });
  const onsubmit = (event) => {
    event.preventDefault();
    go(citatorLink(input.value.trim()));
  };
  return h("form", { role: "search", onsubmit }, field("Case citation", input), h("button", { className: "primary" }, "Look up"));
}

function show(result, report) {
  const { citing_read: read, citing_known: known, searched_at: searched } = report.coverage;
  const adverse = report.citing.filter(isAdverse).sort((a, b) => (toneOf(b.treatment) === "error") - (toneOf(a.treatment) === "error"));
  const coverage = `Read ${read.toLocaleString()} of ${count(known, "citing decision")} known.`;
  fill(
    result,
    h("header", {}, h("h1", {}, caption(report)), h("p", {}, coverage, searched && ` CourtListener was searched ${moment(searched)}.`), report.notices.map((notice) => hint(notice))),
    treatmentPlot(report.citing),
    section("Negative treatment", adverse.map(passage), "None among the decisions read."),
    section("Holdings", report.holdings.map((each) => holding(report, each)), "None. A holding is listed once a decision or a check quotes it from a text that the library holds."),
    section("Other citing decisions", report.citing.filter((each) => !isAdverse(each)).map(passage), "None."),
  );
}

function section(title, items, none) {
  const rest = items.slice(SHOWN);
  const more = rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} more`), rest);
  return h("section", { ariaLabel: title }, h("h2", {}, title), items.length ? [items.slice(0, SHOWN), more] : hint(none));
}

function passage(decision) {
  const matched = decision.matched_by === null ? "counts against the whole case" : decision.matched_by && `matched by ${decision.matched_by}`;
  const note = decision.reported_by ? `as reported in ${decision.reported_by}` : matched;
  return h(
    "div",
    { className: `treated ${toneOf(decision.treatment)}` },
    h("p", {}, badge(toneOf(decision.treatment), done(decision)), ` ${by(decision)} `, caption(decision), note && h("span", { className: "quiet" }, ` · ${note}`)),
    h("blockquote", {}, decision.passage),
  );
}

function holding(report, shown) {
  const card = h("article", { className: "holding" });
  const failure = h("p", { role: "alert" });
  const rule = (status) => async () => {
    try {
      const after = await call("POST", "api/citator/reviews", { citation: report.authority, holding: shown.id, status });
      const fresh = holding(after, after.holdings.find((each) => each.id === shown.id));
      card.replaceWith(fresh);
      fresh.querySelector("[aria-pressed=true], button").focus();
    } catch (error) {
      fill(failure, badge("error", error.message));
    }
  };
  const choice = (label, status) => {
    const chosen = shown.review_status === status;
    return Object.assign(button(label, rule(chosen ? "pending" : status)), { ariaPressed: String(chosen) });
  };
  fill(
    card,
    h("blockquote", {}, shown.statement, shown.page && h("span", { className: "quiet" }, ` At\u00a0${shown.page}.`)),
    shown.suggestion && hint(`A citing court puts it: “${shown.suggestion}”`),
    h("footer", {}, standing(shown), h("span", { className: "quiet" }, reviewed(shown)), choice("Approve", "approved"), choice("Reject", "rejected")),
    failure,
    h("details", {}, h("summary", {}, "In context"), h("blockquote", {}, shown.passage)),
    shown.links.length > 0 && h("details", {}, h("summary", {}, count(shown.links.length, "citing passage")), shown.links.map(passage)),
  );
  return card;
}

function standing(holding) {
  const against = holding.links.filter(isAdverse);
  const gravest = against.find((link) => toneOf(link.treatment) === "error") ?? against[0];
  const positive = count(holding.positive_sources, "positive decision");
  // A partial overruling that was not tied to this holding may have been on another point.
  const what = gravest?.matched_by === null ? `Case ${done(gravest).toLowerCase()}` : gravest && capitalised(gravest.treatment);
  if (gravest) return badge(toneOf(gravest.treatment), `${what}; ${positive}`);
  return holding.corroborated ? badge("verified", `Corroborated by ${positive}`) : badge("unchecked", `Not corroborated; ${positive}`);
}

function reviewed({ review_status: status, reviewed_by: reviewer, sent_back: sentBack }) {
  if (status === "pending") return sentBack ? "Sent back: the case has been overruled since its approval" : "Awaiting review";
  return `${capitalised(status)} ${reviewer ? `by ${reviewer}` : "automatically"}`;
}

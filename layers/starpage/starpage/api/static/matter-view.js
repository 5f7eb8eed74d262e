/* The list of matters, beside one matter's work. */

import { noticeList } from "./citator.js";
import { badge, button, h, hint } from "./dom.js";
import { jobList } from "./job-list.js";
import { KINDS } from "./kinds.js";
import { editMatter, newMatter } from "./matter-terms.js";
import { matterLink } from "./places.js";
import { call, everything, matterPath, Refusal } from "./service.js";

const isMember = (me, matter) => matter.members.some((member) => member.toLowerCase() === me.name.toLowerCase());

export async function matterView(visit, id) {
  const { me } = visit;
  const matters = (await everything("api/matters")).sort((a, b) => a.closed - b.closed || a.name.localeCompare(b.name));
  const matter = id ? matters.find((each) => each.id === id) : (matters.find((each) => isMember(me, each)) ?? matters[0]);
  if (id && !matter) throw new Refusal(404, "There is no such matter, or you are not a member of it. Ask an administrator.");
  const contents = matter ? await work(visit, matter) : noMatters(me);
  visit.show({}, h("div", { className: "desk" }, sidebar(me, matters, matter), h("main", {}, contents)));
}

function sidebar(me, matters, shown) {
  const link = (matter) =>
    h(
      "a",
      { href: matterLink(matter.id), ariaCurrent: matter === shown ? "page" : null },
      matter.name,
      matter.closed && h("span", { className: "quiet" }, " (closed)"),
    );
  const add = me.admin && button("New matter", () => newMatter(me));
  return h("nav", { ariaLabel: "Matters" }, h("p", { className: "eyebrow" }, "Matters"), add, matters.map(link));
}

async function work(visit, matter) {
  const { me } = visit;
  const settings = me.admin && button("Settings and members", () => editMatter(matter));
  const members = hint(`Members: ${matter.members.join(", ") || "none"}`);
  const heading = h("header", {}, h("div", {}, h("h1", {}, matter.name), members), settings);
  if (!isMember(me, matter)) return [heading, h("p", {}, "Only a matter’s members can see its work, and you are not one.")];
  const starters = matter.closed
    ? h("p", {}, badge("unchecked", "Closed."), " It can be read, and takes no new work or verdicts.")
    : h("div", { className: "starters" }, Object.values(KINDS).map((kind) => kind.starter?.(visit, matter)));
  const [jobs, notices] = await Promise.all([everything(`${matterPath(matter.id)}/jobs`), call("GET", `${matterPath(matter.id)}/notices`)]);
  return [heading, noticeList(matter, notices.items), starters, jobList(visit, jobs)];
}

function noMatters(me) {
  const next = me.admin ? "Create one with “New matter”." : "Ask an administrator to add you to one.";
  return [h("h1", {}, "No matters yet"), h("p", {}, `Each brief belongs to a matter, and only its members can see it. ${next}`)];
}

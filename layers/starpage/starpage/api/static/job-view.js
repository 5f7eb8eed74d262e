/* One job: its progress while it runs, and then its kind's own view or why there is none. */

import { ask, reporting } from "./dialogs.js";
import { button, fill, h, hint, panel } from "./dom.js";
import { KINDS } from "./kinds.js";
import { go, matterLink } from "./places.js";
import { describe, ended, follow, hasResult } from "./progress.js";
import { call, jobPath, matterPath } from "./service.js";

export async function jobView(visit, matterId, id) {
  const [matter, found] = await Promise.all([call("GET", matterPath(matterId)), call("GET", jobPath({ matter: matterId, id }))]);
  const kind = KINDS[found.kind];
  const crumbs = [h("a", { href: matterLink(matter.id) }, matter.name), h("span", { ariaCurrent: "page" }, found.title)];
  const job = ended(found) ? found : await watch(visit, crumbs, found);
  if (!job) return;
  const remove = button("Delete", () => confirmDeletion(job));
  if (!hasResult(job)) {
    const retry = kind.retry && !matter.closed && button("Try again", () => kind.retry(visit, matter, job), "primary");
    const why = h("p", { role: "alert" }, job.error ?? `This ${kind.noun} has no result.`);
    return visit.show({ crumbs }, panel(job.title, h("p", {}, describe(job)), why, h("footer", {}, retry, remove)));
  }
  const { contents, actions, mounted } = await kind.open(visit, matter, job);
  visit.show({ crumbs, actions: [actions, remove] }, contents);
  if (!visit.signal.aborted) await mounted?.();
}

function watch(visit, crumbs, job) {
  const stage = h("p", { role: "status" });
  const meter = h("progress", { ariaLabel: "Progress" });
  const cancel = button("Cancel", reporting(() => call("POST", `${jobPath(job)}/cancel`)));
  visit.show({ crumbs }, panel(job.title, stage, meter, hint("You can leave this page. The work goes on."), h("footer", {}, cancel)));
  return follow(job, visit.signal, (now) => {
    fill(stage, describe(now));
    if (now.progress?.total > 1) meter.value = now.progress.done / now.progress.total;
    else meter.removeAttribute("value");
  });
}

function confirmDeletion(job) {
  ask({
    title: `Delete this ${KINDS[job.kind].noun}?`,
    contents: h("p", {}, `“${job.title}” and all that is stored with it, its files and verdicts too, will be erased for good.`),
    verb: "Delete",
    danger: true,
    async act() {
      await call("DELETE", jobPath(job));
      go(matterLink(job.matter));
    },
  });
}

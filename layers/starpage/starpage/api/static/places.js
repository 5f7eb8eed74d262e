/* Where each view is. An address holds ids only, so no name reaches the browser's history. */

export const matterLink = (id) => `#/matters/${id}`;
export const jobLink = (job) => `${matterLink(job.matter)}/jobs/${job.id}`;

/* Shows a place afresh, even the one that is already showing. */
export function go(link = location.hash) {
  if (link === location.hash) window.dispatchEvent(new HashChangeEvent("hashchange", { oldURL: location.href }));
  else location.hash = link;
}

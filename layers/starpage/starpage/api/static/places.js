/* Where each view is. An address holds only ids and public citations, so no client's name reaches the browser's history. */

export const matterLink = (id) => `#/matters/${id}`;
export const jobLink = (job) => `${matterLink(job.matter)}/jobs/${job.id}`;
export const citatorLink = (citation) => (citation ? `#/citator/${encodeURIComponent(citation)}` : "#/citator");

/* Shows a place afresh, even the one that is already showing. */
export function go(link = location.hash) {
  if (link === location.hash) window.dispatchEvent(new HashChangeEvent("hashchange", { oldURL: location.href }));
  else location.hash = link;
}

/* A job on its way: what to call its state, and following it until it ends. */

import { badge, moment } from "./dom.js";
import { call, jobPath } from "./service.js";

const ENDINGS = { failed: ["error", "Failed"], cancelled: ["unchecked", "Cancelled"], deleting: ["unchecked", "Being deleted"] };
const FIRST_PAUSE = 300;
const LONGEST_PAUSE = 3000;

/* A paused job waits for a person, so its kind shows it as it would a finished one. */
export const hasResult = (job) => job?.status === "done" || job?.status === "paused";
export const ended = (job) => hasResult(job) || job.status in ENDINGS;

export function describe({ status, progress, retry_at }) {
  if (status in ENDINGS) return badge(...ENDINGS[status]);
  if (status === "uploading") return "Waiting for its files";
  if (status === "waiting") return `Waiting for a source service’s quota${retry_at ? `, until ${moment(retry_at)}` : ""}`;
  if (!progress) return "Waiting its turn";
  return progress.total > 1 ? `${progress.stage}: ${progress.done} of ${progress.total}` : progress.stage;
}

/* Resolves to the ended job, or to null once `signal` aborts. An outage is waited out, as the job outlives it. */
export async function follow(job, signal, onChange) {
  for (let pause = FIRST_PAUSE; !ended(job); pause = Math.min(pause * 1.2, LONGEST_PAUSE)) {
    onChange(job);
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (signal.aborted) return null;
    job = await call("GET", jobPath(job)).catch((error) => {
      if (error.status >= 400 && error.status < 429) throw error;
      return { ...job, progress: { stage: "Starpage cannot be reached. Trying again", total: 0 } };
    });
  }
  return signal.aborted ? null : job;
}

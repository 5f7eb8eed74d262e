/* The kinds of job that the app can show, by `Job.kind`. Each is a module's default export, with:
 *   noun                       as in "Delete this check"
 *   result(job)                what a finished job's row says, from `job.summary`
 *   open(visit, matter, job)   -> Promise<{contents, actions?, mounted?}>: a finished job's view
 * and, if it has them:
 *   starter(visit, matter)     a button or form on the matter's page that starts one
 *   retry(visit, matter, job)  starts a failed or cancelled one again
 *   standing(job)              -> Promise of what its row says under "Review"
 *   checkAction(visit, matter, checkJob)   a button among a check's own
 *   citationAction             {label, act(visit, matter, checkJob, citationId)}: a button in a check's review
 * Listing, progress, cancelling and deleting are the same for all, and are in job-list.js and job-view.js.
 */

import check from "./check.js";
import reason from "./reason.js";
import trace from "./trace.js";

export const KINDS = { check, reason, trace };

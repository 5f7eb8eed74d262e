/* Requests to the API. Addresses are relative, since AWS serves the app under its stage's name. */

import { h } from "./dom.js";

let session;

export const useSession = (signedIn) => (session = signedIn);
export const matterPath = (id) => `api/matters/${id}`;
export const jobPath = (job) => `${matterPath(job.matter)}/jobs/${job.id}`;

export class Refusal extends Error {
  constructor(status, message) {
    super(status === 401 ? "You are signed out. Sign in again." : message);
    this.status = status;
  }
}

/* As `fetch`, with the token, which is renewed once if it has run out. */
export async function send(path, request = {}) {
  const attempt = () => reach(path, { ...request, headers: { ...request.headers, Authorization: `Bearer ${session.token()}` } });
  const response = await attempt();
  return response.status === 401 && (await session.renew()) ? attempt() : response;
}

export async function call(method, path, body) {
  // A large answer is a redirect to the file store, which refuses a browser's request that has headers of its own.
  const headers = method === "GET" ? {} : { "Content-Type": "application/json" };
  const response = await send(path, { method, headers, body: JSON.stringify(body) });
  await requireSuccess(response);
  return response.status === 204 ? null : response.json();
}

export async function everything(path) {
  const items = [];
  for (let query = ""; query !== null; ) {
    const page = await call("GET", `${path}?limit=200${query}`);
    items.push(...page.items);
    query = page.next && `&after=${page.next}`;
  }
  return items;
}

/* A file goes straight to the store, which must not see the token. */
export async function upload({ url, fields }, file) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  body.append("file", file, "file");
  await requireSuccess(await reach(url, { method: "POST", body }));
}

/* Saves the file behind a route that answers with a Download. */
export async function download(method, path) {
  const { url, filename } = await call(method, path);
  const response = await reach(url);
  await requireSuccess(response);
  const link = h("a", { href: URL.createObjectURL(await response.blob()), download: filename });
  link.click();
  URL.revokeObjectURL(link.href);
}

async function reach(url, request) {
  try {
    // S3 does not tell the browser to keep a privileged file out of its cache.
    return await fetch(url, { ...request, cache: "no-store" });
  } catch {
    throw new Refusal(0, "Starpage cannot be reached.");
  }
}

async function requireSuccess(response) {
  if (response.ok) return;
  const { message } = await response.json().catch(() => ({}));
  throw new Refusal(response.status, message ?? `The service answered ${response.status}.`);
}

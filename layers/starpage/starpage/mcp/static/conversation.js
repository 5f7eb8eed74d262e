
/* The review page as an MCP App. It only reads: whatever it could call, a client might let the model call too. */

const HEIGHT = 680;
const answers = new Map();
let requests = 0;

const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
const announce = (text) => (document.querySelector(".banner span").textContent = text);

function ask(method, params) {
  send({ id: ++requests, method, params });
  return new Promise((resolve, reject) => {
    answers.set(requests, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
  });
}

function succeeded(result) {
  if (result.isError) throw new Error(result.content[0].text);
  return result;
}

async function showCheck(result) {
  const { check, file, next_step: nextStep } = succeeded(result).structuredContent;
  const fetchData = async (more) =>
    succeeded(await ask("tools/call", { name: "review_page_data", arguments: { check, ...more } }))._meta["starpage/page"];
  const { workspace, review } = await fetchData({});
  const readOnly = file ? `For reading only. To give verdicts, open ${file} in a browser.` : nextStep;
  const main = document.querySelector("main");
  main.innerHTML = workspace;
  await mount(main, {
    load: async () => review,
    save: () => Promise.reject(new Error(readOnly)),
    source: async (id) => (await fetchData({ source_id: id })).source,
  });
  announce(readOnly);
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (!data.method) answers.get(data.id)?.(data);
  else if (data.method === "ui/notifications/tool-result") showCheck(data.params).catch((error) => announce(error.message));
  else if (data.method === "ui/notifications/tool-cancelled") announce("Cancelled.");
  // The host's only requests are a ping and a notice of teardown, and there is nothing to save.
  else if ("id" in data) send({ id: data.id, result: {} });
});

// The frame is sandboxed, so only the host can open a link.
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="http"]');
  if (!link) return;
  event.preventDefault();
  ask("ui/open-link", { url: link.href }).catch((error) => announce(error.message));
});

ask("ui/initialize", {
  protocolVersion: "2026-01-26",
  appInfo: { name: "Starpage review", version: "1" },
  appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
}).then(({ hostContext }) => {
  send({ method: "ui/notifications/initialized", params: {} });
  send({ method: "ui/notifications/size-changed", params: { height: HEIGHT } });
  if (!hostContext?.availableDisplayModes?.includes("fullscreen")) return;
  const enlarge = element("button", "", "Full screen");
  enlarge.addEventListener("click", () => ask("ui/request-display-mode", { mode: "fullscreen" }));
  document.querySelector(".banner").append(enlarge);
});

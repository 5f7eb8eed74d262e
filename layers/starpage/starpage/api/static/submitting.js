/* Every way to start a check: a dropped file, pasted text, the next draft, and again with more sources. */

import { ask } from "./dialogs.js";
import { badge, button, field, fill, h, hint, tick } from "./dom.js";
import { go, jobLink } from "./places.js";
import { call, jobPath, matterPath, upload } from "./service.js";

export const MODELS = { claude: "Anthropic", bedrock: "Amazon Bedrock" };

export function dropZone(visit, matter) {
  const status = h("div", { role: "status" });
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => take([...picker.files]) });
  const choose = button("Choose a file", () => picker.click(), "primary");
  const zone = h(
    "form",
    { className: "drop-zone", ariaLabel: "Check a brief", onsubmit: (event) => event.preventDefault() },
    h("div", {}, h("h2", {}, "Drop a brief here"), hint("PDF, Word, Markdown, HTML or text")),
    h("div", { className: "choices" }, picker, choose, button("Paste text", () => pasteText(visit, matter, optionsIn(zone.elements)))),
    h("div", { className: "options" }, optionFields(visit.me, matter, {})),
    status,
  );
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    take([...event.dataTransfer.files]);
  };

  async function take(files) {
    const [started, failures] = [[], []];
    for (const draft of files) {
      fill(status, `Uploading ${draft.name}…`);
      await submit(matter, { options: optionsIn(zone.elements) }, draft).then(
        (job) => started.push(job),
        (error) => failures.push(h("p", {}, badge("error", `${draft.name} was not checked. ${error.message}`))),
      );
    }
    picker.value = "";
    fill(status, failures, started.map((job) => h("p", {}, h("a", { href: jobLink(job) }, job.title), " was sent.")));
    if (started.length && !failures.length && !visit.signal.aborted) go(started.length > 1 ? undefined : jobLink(started[0]));
  }
  return zone;
}

function pasteText(visit, matter, options) {
  ask({
    title: "Check pasted text",
    contents: [field("Text", h("textarea", { name: "text", rows: 12, required: true, spellcheck: false })), optionFields(visit.me, matter, options)],
    verb: "Check",
    act: async (form) => go(jobLink(await submit(matter, { text: form.text.value, options: optionsIn(form) }))),
  });
}

export function nextDraft(visit, matter, job, options) {
  ask({
    title: "Upload the next draft",
    contents: [
      h("p", {}, "Verdicts carry forward wherever the citation, its words and its source are unchanged. Supplied sources are used again."),
      field("Draft", h("input", { type: "file", name: "draft", required: true })),
      optionFields(visit.me, matter, options),
    ],
    verb: "Check",
    async act(form) {
      go(jobLink(await submit(matter, { follows: job.id, options: { ...options, ...optionsIn(form) } }, form.draft.files[0])));
    },
  });
}

export function checkAgain(visit, matter, job, options = {}, missing = []) {
  ask({
    title: "Add sources and check again",
    contents: [
      missing.length > 0 && [h("p", {}, "No text was found for:"), h("ul", { className: "words" }, missing.map((name) => h("li", {}, name)))],
      field(
        "Your copies",
        h("input", { type: "file", name: "sources", multiple: true }),
        "Each is recognised by the citation at its head, and stays with this matter. Verdicts carry forward.",
      ),
      optionFields(visit.me, matter, options),
    ],
    verb: "Check again",
    async act(form) {
      const again = { rerun_of: job.id, options: { ...options, ...optionsIn(form) } };
      go(jobLink(await submit(matter, again, null, [...form.sources.files])));
    },
  });
}

/* No text goes to a model unless its box is ticked, now or for the check that this one follows. */
function optionFields(me, matter, { model = "none", offline = false, as_of = null }) {
  const judged = tick("model", model === me.model, `Judge support with Claude, which sends passages to ${MODELS[me.model]}`);
  judged.querySelector("input").value = me.model;
  return [
    field("Read statutes as of", h("input", { type: "date", name: "as_of", value: as_of ?? "", max: "9999-12-31" })),
    me.offline ? hint("Offline: only the library and your own copies are read.") : tick("online", !offline, "Look up sources online, by citation"),
    me.model !== "none" && matter.allow_model && judged,
  ];
}

function optionsIn({ as_of, online, model }) {
  return { as_of: as_of.value || null, offline: !online?.checked, model: model?.checked ? model.value : "none", dry_run: false };
}

async function submit(matter, submission, draft, sources = []) {
  const checks = `${matterPath(matter.id)}/checks`;
  const names = { filename: draft?.name, source_files: sources.map((file) => file.name) };
  const { job, draft_upload, source_uploads } = await call("POST", checks, { ...submission, ...names });
  if (job.status !== "uploading") return job;
  const warn = (event) => event.isTrusted && event.preventDefault();
  window.addEventListener("beforeunload", warn);
  try {
    if (draft) await upload(draft_upload, draft);
    for (const file of sources) await upload(source_uploads[file.name], file);
    return await call("POST", `${checks}/${job.id}/start`);
  } catch (error) {
    // If this fails too, the job expires within the hour.
    await call("DELETE", jobPath(job)).catch(() => {});
    throw error;
  } finally {
    window.removeEventListener("beforeunload", warn);
  }
}

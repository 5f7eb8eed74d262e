/* An administrator's dialogs: creating a matter, changing its terms and members, and deleting it. */

import { ask } from "./dialogs.js";
import { button, field, h, tick } from "./dom.js";
import { go, matterLink } from "./places.js";
import { call, matterPath } from "./service.js";

export function newMatter(me) {
  ask({
    title: "New matter",
    contents: fields({ name: "", members: [me.name], allow_model: true }),
    verb: "Create",
    act: async (form) => go(matterLink((await call("POST", "api/matters", terms(form))).id)),
  });
}

export function editMatter(matter) {
  ask({
    title: "Settings and members",
    contents: [
      fields(matter),
      tick("closed", matter.closed, "Closed", "A closed matter can be read, and takes no new work or verdicts."),
      h("p", {}, button("Delete this matter…", () => confirmDeletion(matter))),
    ],
    verb: "Save",
    async act(form) {
      // Only what was edited, so that renaming cannot restore a member whom someone else has just removed.
      const edited = Object.entries({ ...terms(form), closed: form.closed.checked }).filter(
        ([term, value]) => JSON.stringify(value) !== JSON.stringify(matter[term]),
      );
      await call("PATCH", matterPath(matter.id), Object.fromEntries(edited));
      go(matterLink(matter.id));
    },
  });
}

function fields({ name, members, allow_model }) {
  return [
    field("Name", h("input", { name: "name", value: name, required: true, pattern: ".*\\S.*", maxLength: 200, autocomplete: "off" })),
    field(
      "Members",
      h("textarea", { name: "members", value: members.join("\n"), rows: 4, spellcheck: false }),
      "One sign-in name a line. Nobody else can see the matter’s work, not even an administrator.",
    ),
    tick("allow_model", allow_model, "Passages of its briefs may be sent to a model"),
  ];
}

function terms({ name, members, allow_model }) {
  const names = members.value.split("\n").map((line) => line.trim());
  return { name: name.value, members: [...new Set(names.filter(Boolean))], allow_model: allow_model.checked };
}

function confirmDeletion(matter) {
  ask({
    title: "Delete this matter?",
    contents: h("p", {}, `“${matter.name}” and every draft, report, verdict and audit record in it will be erased for good.`),
    verb: "Delete the matter",
    danger: true,
    async act() {
      await call("DELETE", matterPath(matter.id));
      go("#/");
    },
  });
}

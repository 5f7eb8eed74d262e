/* Questions and failures, in the browser's own modal dialog. */

import { badge, button, fill, h } from "./dom.js";

/* Stays open, with what was typed, until `act(form.elements)` succeeds. */
export function ask({ title, contents, verb, act, danger = false }) {
  const failure = h("p", { role: "alert" });
  const confirm = h("button", { className: danger ? "danger" : "primary" }, verb);
  const cancel = Object.assign(button("Cancel", () => dialog.close()), { autofocus: danger });
  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    fill(failure);
    try {
      await act(event.target.elements);
      dialog.close();
    } catch (error) {
      fill(failure, badge("error", error.message));
      confirm.disabled = false;
    }
  }
  const dialog = show(title, h("form", { onsubmit }, contents, failure, h("footer", {}, cancel, confirm)));
}

/* For a button's action: a failure is shown rather than lost in the console. */
export const reporting = (act) => async (event) => {
  try {
    await act(event);
  } catch (error) {
    const close = h("footer", {}, button("Close", () => dialog.close()));
    const dialog = show("That did not work", h("p", { role: "alert" }, error.message), close);
  }
};

function show(title, ...contents) {
  const dialog = h("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, h("h2", {}, title), contents);
  // The review underneath takes single keys as verdicts.
  dialog.onkeydown = (event) => event.stopPropagation();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

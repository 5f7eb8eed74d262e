/* Building the page. A string always becomes a text node, never markup. */

/* h("a", {href, className, onclick}, ...children). Children may be nested lists; false and null are left out. */
export function h(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  if (children.length) fill(made, children);
  return made;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

/* A tone of base.css, which gives it a sign as well as a colour. */
export const badge = (tone, text) => h("span", { className: `badge ${tone}` }, text);
export const hint = (...text) => h("p", { className: "quiet" }, text);
export const button = (label, onclick, className = "") => h("button", { type: "button", className, onclick }, label);
export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
export const moment = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const field = (label, control, help) =>
  h("div", { className: "field" }, h("label", {}, h("span", {}, label), control), help && hint(help));

export const tick = (name, checked, label, help) =>
  h("div", { className: "tick" }, h("label", {}, h("input", { type: "checkbox", name, checked }), label), help && hint(help));

/* A page that only says something. */
export const panel = (title, ...contents) => h("main", { className: "panel" }, h("h1", {}, title), contents);

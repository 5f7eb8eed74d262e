/* Signs in, and shows the view that the address names.
 *
 * A view is `async (visit, ...the address's groups)`. The visit has:
 *   me        the answer of api/me
 *   signal    aborted when the user leaves the view
 *   show({crumbs, actions}, ...contents)   puts it on the page, unless the user has left
 *   settle    may be set to a function that the next view must wait for
 */

import { citatorView } from "./citator.js";
import { badge, button, fill, h, panel } from "./dom.js";
import { jobView } from "./job-view.js";
import { matterView } from "./matter-view.js";
import { citatorLink, go } from "./places.js";
import { call, useSession } from "./service.js";
import { signIn } from "./sign-in.js";

const VIEWS = [
  [/^#\/citator(?:\/(.+))?$/, citatorView],
  [/^#\/matters\/(\w[\w.-]*)\/jobs\/(\w+)$/, jobView],
  [/^#\/matters\/(\w[\w.-]*)$/, matterView],
  [/^/, matterView],
];

const bar = h("header", { className: "app-bar" });
const stage = h("div", { className: "stage", tabIndex: -1 });
let session;
let current;

async function route(event) {
  await current?.settle?.();
  // A view guards unsaved work as it would against closing the tab.
  const unsaved = !window.dispatchEvent(new Event("beforeunload", { cancelable: true }));
  if (unsaved && !confirm("A change of yours was not recorded. Leave anyway?")) return history.pushState(null, "", event.oldURL);
  current?.leave();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const visit = (current = newVisit());
  // The last view no longer answers, so it must not stay in sight.
  fill(stage);
  for (const action of bar.querySelectorAll("button")) action.disabled = true;
  try {
    session ??= useSession(await signIn());
    await session.arrive();
    visit.me = await call("GET", "api/me");
    const [address, view] = VIEWS.find(([address]) => address.test(location.hash));
    await view(visit, ...location.hash.match(address).slice(1));
  } catch (error) {
    visit.show({}, explain(error));
  }
}

function newVisit() {
  const leaving = new AbortController();
  return {
    signal: leaving.signal,
    leave: () => leaving.abort(),
    show({ crumbs = [], actions = [] }, ...contents) {
      if (leaving.signal.aborted) return;
      fill(
        bar,
        h("a", { className: "brand", href: "#/" }, "Starpage"),
        h("nav", { ariaLabel: "Breadcrumb" }, crumbs),
        actions,
        this.me && h("a", { href: citatorLink() }, "Citator"),
        this.me && h("span", { className: "me quiet" }, this.me.name),
        this.me && session.signOut && button("Sign out", session.signOut, "plain"),
      );
      fill(stage, contents);
      stage.focus();
    },
  };
}

function explain(error) {
  const signedOut = error.status === 401;
  if (signedOut || (session && !session.token())) {
    const why = signedOut ? "Starpage checks each citation in a brief against its source." : badge("error", error.message);
    return panel("Sign in to Starpage", h("p", {}, why), session.invitation());
  }
  const onward = h("footer", {}, button("Try again", () => go()), h("a", { href: "#/" }, "Back to your matters"));
  return panel("This page cannot be shown", h("p", { role: "alert" }, error.message), onward);
}

document.body.append(bar, stage);
window.addEventListener("hashchange", route);
// A file dropped beside its target would otherwise replace the app.
for (const type of ["dragover", "drop"]) {
  window.addEventListener(type, (event) => {
    if (event.dataTransfer.types.includes("Files") && event.target.type !== "file") event.preventDefault();
  });
}
route();

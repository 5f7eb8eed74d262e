/* A button for each format of a trace's or an analysis's report. */

import { reporting } from "./dialogs.js";
import { button } from "./dom.js";
import { download } from "./service.js";

const FORMATS = { html: "HTML", md: "Markdown", json: "JSON" };

export const reportButtons = (path) =>
  Object.entries(FORMATS).map(([form, label]) => button(label, reporting(() => download("GET", `${path}/reports/${form}`))));

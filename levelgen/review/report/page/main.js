/** The report: the viewer, on the content that its file holds. */

import { part } from "./dom.js";
import { Pack } from "./pack.js";
import { Viewer } from "./viewer.js";

/** @type {import("./pack.js").Content[]} */
const contents = JSON.parse(part("#content").textContent ?? "");

new Viewer({
  title: "pack report",
  packs: contents,
  load: async (name) => new Pack(contents[contents.findIndex((c) => c.language === name)]),
}).follow();

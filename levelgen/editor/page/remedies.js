/** What can be done about each reason for a second look. */

import { button, el } from "../../review/report/page/dom.js";
import { showChanges } from "./changes.js";
import { showWord } from "./word.js";

/** The keys are the kinds of review/report/concerns.py. Any other kind gets "other". */
const REMEDIES = new Map([
  ["players quit", ["easier"]],
  ["difficulty spike", ["easier"]],
  ["difficulty dip", ["harder"]],
  ["thin board", ["harder", "other"]],
  ["word too hard", ["drop", "edit", "easier"]],
  ["word of the wrong tone", ["drop", "edit", "other"]],
  ["easy words left out", ["add", "other"]],
  ["hanging hard word", ["layout", "drop", "other"]],
  ["loose board", ["layout", "other"]],
  ["narrow board", ["layout", "other"]],
  ["word back too soon", ["drop", "other"]],
  ["unscored word", ["edit"]],
  ["banned word", ["build", "drop"]],
  ["word unfit for boards", ["build", "drop"]],
  ["fault", ["layout", "other"]],
]);

/**
 * @param {import("./level_editor.js").LevelEditor} editor
 * @param {import("./api.js").Details} details
 * @param {string} kind
 * @param {(word: string) => boolean} isNamed Says whether the reason names a word.
 */
export function remedies(editor, details, kind, isNamed) {
  const named = details.placed.map(([word]) => word).filter(isNamed);
  const droppable = named.filter((word) => !(word in details.cannotDrop));
  const addable = details.leftOut.filter((word) => isNamed(word) && !(word in details.cannotAdd));
  const canMend = kind === "fault" ? details.hasOtherLayout : details.mendedByLayout.includes(kind);
  const layOut = () => editor.change("lay_out", { without: kind });
  const { bench } = editor;
  /** @type {Record<string, HTMLElement[]>} */
  const offers = {
    easier: [button("Make it easier", () => editor.offer("easier"))],
    harder: [button("Make it harder", () => editor.offer("harder"))],
    other: [button("Choose another level", () => editor.offer("other"))],
    layout: canMend ? [button("Lay it out again", layOut)] : [],
    build: [button("Build again…", () => showChanges(bench))],
    drop: droppable.map((word) =>
      button(`Drop ${word}`, () => editor.change("lay_out", { drop: word })),
    ),
    add: addable.map((word) =>
      button(`Add ${word}`, () => editor.change("lay_out", { add: word })),
    ),
    edit: named.map((word) => button(`Edit ${word}…`, () => showWord(bench, word))),
  };
  return el(
    "div",
    "remedies",
    ...(REMEDIES.get(kind) ?? ["other"]).flatMap((name) => offers[name]),
  );
}

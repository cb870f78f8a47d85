import { el } from "../../shell/dom.js";
import { tileRow } from "../board.js";

const EXAMPLES = [
  { mark: "green", place: 0 },
  { mark: "yellow", place: 2 },
  { mark: "grey", place: 4 },
];

/** @param {import("../game.js").Game} game */
export function showHelp({ app, settings, t }) {
  const word = t("guess.help.word");
  const examples = EXAMPLES.map(({ mark, place }) =>
    el(
      "div",
      { class: "guess-example" },
      tileRow(word, (at) => (at === place ? mark : "empty")),
      el("p", {}, t(`guess.help.${mark}`, { letter: word[place] })),
    ),
  );
  app.dialogs.show({
    title: t("guess.help"),
    body: [
      t("guess.help.aim", { count: settings.rows }),
      ...examples,
      el("p", { class: "guess-note" }, t("guess.help.points")),
    ],
    actions: [{ label: t("guess.help.play"), value: "" }],
  });
}

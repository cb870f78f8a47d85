/** The guessing game's entry: loads what it needs, and opens its screen. */

import { loadStyles } from "../shell/dom.js";
import { ROOT, checkFormat } from "../shell/files.js";
import { keepMeanings } from "../shell/meanings.js";
import { today } from "./game.js";
import { Options } from "./options.js";
import { Player } from "./player.js";
import { dailyWord } from "./rules/answers.js";
import { Scoreboard } from "./scoreboard.js";
import { GuessScreen } from "./screen.js";

const DAYS_OF_OFFLINE_MEANINGS = 7;

/** @type {import("../shell/app.js").ScreenModule["open"]} */
export async function open(app, signal) {
  const { pack, site, store } = app;
  if (!pack.has("guess/answers.json")) {
    // The player has switched to a language that has no guessing game.
    history.replaceState(null, "", "#title");
    dispatchEvent(new PopStateEvent("popstate"));
    return { element: document.createElement("div") };
  }
  const read = async (/** @type {string} */ path) => checkFormat(await pack.json(path), path);
  const [settings, { answers }, schedule, words] = await Promise.all([
    app.files.get("guess/settings.json").then((response) => response.json()),
    read("guess/answers.json"),
    read("guess/daily.json"),
    pack.words(),
    loadStyles("guess/screen.css"),
    loadStyles("guess/dialogs.css"),
  ]);
  signal.throwIfAborted();
  const days = Array.from({ length: DAYS_OF_OFFLINE_MEANINGS }, (_, ahead) => ahead);
  keepMeanings(
    pack,
    days.map((ahead) => dailyWord(schedule, today(), ahead)),
  );
  const address = !app.preview && site.scoreboard;
  const scoreboard = address ? new Scoreboard(new URL(address, ROOT)) : null;
  const player = new Player(store, settings, scoreboard, signal);
  const content = { language: pack.language, answers, schedule };
  const options = new Options(store, settings);
  return new GuessScreen({ app, t: app.t, settings, content, words, options, player }, signal);
}

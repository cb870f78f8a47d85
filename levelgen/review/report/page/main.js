/** Shows the language and the level that the address names: #tr/ or #tr/2500. */

import { boardBrowser } from "./browser.js";
import { concernsSection } from "./concerns.js";
import { difficultySection } from "./curve.js";
import { button, el, fill } from "./dom.js";
import { figuresSection, summary } from "./figures.js";
import { guessSection } from "./guess.js";
import { levelView } from "./level.js";
import { Pack } from "./pack.js";
import { wordsSection } from "./words.js";

const part = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {import("./pack.js").Content[]} */
const contents = JSON.parse(part("#content").textContent ?? "");
const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
/** @type {ReturnType<typeof showLanguage>} */
let current;

/** @param {import("./pack.js").Content} content */
function showLanguage(content) {
  const pack = new Pack(content);
  const { element: boards, search } = boardBrowser(pack);
  const hasLevels = pack.levels.length > 0;
  const sections = [
    hasLevels && difficultySection(pack),
    (hasLevels || pack.reasons.size > 0) && concernsSection(pack),
    hasLevels && boards,
    hasLevels && wordsSection(pack, search),
    content.guess && guessSection(pack, content.guess),
    hasLevels && figuresSection(pack),
  ].filter((element) => element instanceof HTMLElement);
  const jumps = sections.map((s) => button(s.ariaLabel ?? "", () => s.scrollIntoView()));
  const tabs = contents.map(({ language, name }) => {
    const ariaCurrent = language === content.language ? "page" : null;
    return el("a", { href: `#${encodeURIComponent(language)}/`, ariaCurrent }, name);
  });
  document.title = `${content.name}: pack report`;
  fill(part("main"), [summary(pack), ...sections]);
  fill(part("#sections"), jumps);
  fill(part("#languages"), tabs);
  return { pack, search };
}

function route() {
  const [code, level] = location.hash.slice(1).split("/");
  const content = contents.find((c) => encodeURIComponent(c.language) === code) ?? contents[0];
  if (current?.pack.content !== content) current = showLanguage(content);
  const { pack } = current;
  const number = Number(level);
  if (!pack.byNumber.has(number) && !pack.reasons.has(number)) return dialog.close();

  const focused = dialog.open && document.activeElement?.textContent;
  const search = (/** @type {string} */ word) => {
    closeLevel();
    current.search(word);
  };
  fill(dialog, [levelView(pack, number, { close: closeLevel, search })]);
  if (!dialog.open) dialog.showModal();
  // Stepping draws the buttons anew, and Enter should step again.
  for (const again of dialog.querySelectorAll("button")) {
    if (again.textContent === focused) again.focus();
  }
}

function closeLevel() {
  location.replace(current.pack.link());
  dialog.close();
}

dialog.addEventListener("cancel", closeLevel);
dialog.addEventListener("click", ({ target }) => target === dialog && closeLevel());
addEventListener("hashchange", route);
route();

import { button } from "../../shell/controls.js";
import { el, fill } from "../../shell/dom.js";
import { drawOnChange } from "../game.js";
import { askForProfile, showProfile } from "./profile.js";

/**
 * @typedef {import("../game.js").Game} Game
 * @typedef {import("../scoreboard.js").Place} Place
 */

/** The top ten and the player's own rank, with the way to a profile. */
export function showRanking(/** @type {Game} */ game) {
  const { app, player, t } = game;
  /** @type {Place[] | "loading" | "unavailable"} */
  let top = "loading";
  const list = el("div", { class: "guess-ranking", "aria-live": "polite" });
  const links = el("div", { class: "links" });
  const dialog = app.dialogs.show({ title: t("guess.ranking"), body: [list, links] });

  const load = async () => {
    await player.sync();
    top = (await player.scoreboard?.top().catch(() => null)) ?? "unavailable";
    draw();
  };
  const signIn = (/** @type {"create" | "recover"} */ way) => async () => {
    if (await askForProfile(game, way)) await load();
  };
  const create = button(t("guess.profile.create"), signIn("create"));
  const recover = button(t("guess.profile.recover"), signIn("recover"), "plain");
  const own = button(t("guess.profile"), () => showProfile(game), "plain");
  fill(links, create, recover, own);

  const draw = () => {
    const { profile, unsent, totals } = player;
    const places = typeof top === "string" ? [] : top;
    const isListed = places.some(({ name }) => name === profile?.name);
    const mine = profile?.token && !isListed ? [{ ...profile, points: totals.points }] : [];
    const notes = [
      typeof top === "string" ? t(`guess.ranking.${top}`) : !top.length && t("guess.ranking.empty"),
      profile && !profile.token && t("guess.ranking.signed_out"),
      profile && unsent > 0 && t("guess.ranking.unsent", { count: unsent }),
    ];
    fill(
      list,
      el("ol", {}, ...[...places, ...mine].map((place) => placeRow(game, place))),
      ...notes.map((note) => note && el("p", { class: "guess-note" }, note)),
    );
    own.hidden = !profile?.token;
    create.hidden = recover.hidden = !own.hidden;
  };
  drawOnChange(game, dialog, draw);
  load();
}

/**
 * @param {Game} game
 * @param {Place} place
 */
function placeRow({ app, player }, { rank, name, points }) {
  return el(
    "li",
    { "data-rank": rank, "aria-current": name === player.profile?.name && "true" },
    el("b", {}, rank.toLocaleString(app.locale)),
    el("bdi", {}, name),
    el("span", {}, points.toLocaleString(app.locale)),
  );
}

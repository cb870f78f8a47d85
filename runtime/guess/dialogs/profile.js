import { button } from "../../shell/controls.js";
import { el, fill } from "../../shell/dom.js";
import { tileRow } from "../board.js";
import { ScoreboardError } from "../scoreboard.js";

/** @typedef {import("../game.js").Game} Game */

const EXPLAINED = ["bad_name", "name_taken", "bad_code", "wrong_code", "too_many"];

/**
 * Says, once it has closed, whether the player is now signed in.
 * @param {Game} game
 * @param {"create" | "recover"} way
 */
export async function askForProfile(game, way) {
  const { app, player, t } = game;
  const plain = { class: "guess-field", required: true, autocomplete: "off", spellcheck: "false" };
  const name = el("input", {
    ...plain,
    autofocus: true,
    maxlength: 120, // twenty characters, of which an emoji can take eleven units
    value: player.claimedName ?? player.profile?.name,
  });
  const code = el("input", { ...plain, maxlength: 8, autocapitalize: "characters" });
  const problem = el("p", { class: "guess-problem", role: "alert" });
  const send = el("button", { class: "button primary" }, t(`guess.profile.${way}`));

  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (send.disabled || !player.scoreboard) return;
    send.disabled = true;
    fill(problem);
    fill(send, t("guess.ranking.loading"));
    try {
      const signIn = await (way === "create"
        ? player.scoreboard.create(name.value, player.claim(name.value))
        : player.scoreboard.recover(name.value, code.value));
      player.signIn(signIn, signIn.code ?? asShown(code.value));
      player.sync();
      dialog.close("done");
      if (way === "create") showProfile(game, { isNew: true });
    } catch (error) {
      if (!(error instanceof ScoreboardError)) throw error;
      let reason = way === "create" ? "unanswered" : "unavailable";
      if (EXPLAINED.includes(error.reason)) reason = error.reason;
      if (error.rule === "banned") reason = "name_banned";
      fill(problem, t(`guess.problem.${reason}`, { count: Math.ceil(error.waitSeconds / 60) }));
      send.disabled = false;
      fill(send, t(`guess.profile.${way}`));
      (reason.endsWith("code") ? code : name).focus();
    }
  };
  const form = el(
    "form",
    { class: "guess-form", onsubmit },
    el("p", { class: "guess-note" }, t(`guess.profile.${way}.note`)),
    el("label", {}, t("guess.profile.name"), name),
    way === "recover" && el("label", {}, t("guess.profile.code"), code),
    problem,
    send,
  );
  const dialog = app.dialogs.show({ title: t(`guess.profile.${way}`), body: form });
  return (await dialog.closed) === "done";
}

/** @param {Game} game */
export function showProfile({ app, player, t }, { isNew = false } = {}) {
  const { profile } = player;
  if (!profile) return;
  const signOut = async () => {
    const count = player.unsent;
    const body = count ? t("guess.sign_out.unsent", { count }) : t("guess.sign_out.body");
    const title = t("guess.sign_out");
    if (!(await app.dialogs.confirm({ title, body, yes: title }))) return;
    player.signOut();
    dialog.close();
  };
  const dialog = app.dialogs.show({
    title: t("guess.profile"),
    body: [
      el("p", { class: "guess-name" }, el("bdi", {}, profile.name)),
      el("h3", { class: "guess-heading" }, t("guess.profile.code")),
      el(
        "div",
        { class: "guess-code" },
        tileRow(profile.code, () => "typed"),
      ),
      el("p", { class: "guess-note" }, t("guess.profile.code.note")),
      !isNew && el("div", { class: "links" }, button(t("guess.sign_out"), signOut, "plain")),
    ],
    actions: [{ label: t("guess.profile.done"), value: "" }],
  });
}

/** A code that the server has accepted, as it gave it out. Codes are ASCII in every language. */
const asShown = (/** @type {string} */ typed) =>
  typed
    .normalize("NFKD")
    .toLocaleUpperCase("en")
    .replace(/[^A-Z0-9]/g, "");

/** The card at a chapter's end. */

import { el } from "../../shell/dom.js";
import { confetti } from "../../shell/motion.js";
import { chapterAt, chaptersOf, nameOf } from "../rules/chapters.js";
import { sceneryOf } from "../scenery.js";
import { showWithPays } from "./parts.js";

/**
 * The chapter that a level ends, if it has a card. An event or a children's pack that names no
 * chapters has none.
 * @param {import("../course.js").Course} course
 */
export function chapterEndedBy({ base: { manifest }, number, place }) {
  if (place.kind === "replay" || place.kind === "day") return null;
  if (place.kind !== "campaign" && !manifest.chapters?.length) return null;
  const chapter = chapterAt(chaptersOf(manifest), number);
  return chapter.last === number ? chapter : null;
}

/**
 * Settles when the player moves on.
 * @param {import("../view/bar.js").Wallet} wallet
 * @param {import("../course.js").Course} course
 * @param {import("../rules/chapters.js").Chapter} chapter
 * @param {import("../rules/places.js").Pay[]} pays
 * @param {AbortSignal} signal
 */
export async function showChapterCard(wallet, course, chapter, pays, signal) {
  const { t } = wallet.app;
  const next = chaptersOf(course.base.manifest).find(({ first }) => first > chapter.last);
  const picture = await sceneryOf(course);
  if (signal.aborted) return "";
  const closed = showWithPays(wallet, pays, (rows) => ({
    title: t("map.chapter_done", { name: nameOf(chapter, t) }),
    className: "chapter-card",
    body: [
      el(
        "figure",
        { class: "postcard" },
        el("img", { src: picture, alt: "" }),
        chapter.line && el("figcaption", {}, chapter.line),
      ),
      ...rows,
      next && el("p", { class: "quiet" }, t("map.next_chapter", { name: nameOf(next, t) })),
    ],
    actions: [{ label: t(next ? "map.travel" : "level.finish"), value: "next" }],
  }));
  confetti();
  return closed;
}

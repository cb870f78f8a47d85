import { byId, el, pictureAt } from "./dom.js";
import { animate } from "./motion.js";
import { seasonOf } from "./season.js";

export const titleScene = () => `art/titles/${seasonOf(new Date())}.svg`;

/**
 * Fades the picture behind the screen to another.
 * @param {string} path From the site's root.
 */
export async function setBackdrop(path) {
  const backdrop = byId("backdrop");
  if (backdrop.lastElementChild?.getAttribute("src") === pictureAt(path)) return;
  const earlier = [...backdrop.children];
  const picture = el("img", { src: path, alt: "", hidden: true });
  backdrop.append(picture);
  picture.hidden = await picture.decode().then(
    () => false,
    () => true,
  );
  await animate(picture, { opacity: [0, 1] }, { duration: 600 });
  for (const old of earlier) old.remove();
}

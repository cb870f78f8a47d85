/**
 * Cuts the exported atlases into pictures for CSS. Sprite `x` becomes the custom property
 * `--sprite-x`; a nine-patch also gets `--patch-x`, a value for `border-image` that scales with
 * the element's font size, and `--lining-x`, the `background` to put under it.
 */

import { el } from "./dom.js";
import { OfflineError } from "./files.js";
import { parseAtlas } from "./formats.js";
import { liningOf } from "./lining.js";

const ATLASES = ["board", "ui", "items", "effects"];
// An em is 40 pixels of the source art.
const PIXELS_AN_EM = { sd: 10, hd: 20, hdr: 40 };
const SHARPEST_FIRST = /** @type {Scale[]} */ (["hdr", "hd", "sd"]);

/** @typedef {keyof typeof PIXELS_AN_EM} Scale */

/**
 * @param {number} height The screen's, in device pixels.
 * @returns {Scale}
 */
const scaleFor = (height) => (height <= 480 ? "sd" : height <= 1024 ? "hd" : "hdr");

/** @param {import("./files.js").Files} files */
export async function loadSprites(files) {
  // The longer side, so that turning a phone needs no other files.
  const scale = scaleFor(
    Math.max(screen.height, isHandHeld() ? screen.width : 0) * devicePixelRatio,
  );
  const rules = await cutAtlases(files, [...new Set([scale, ...SHARPEST_FIRST])]);
  const sheet = /** @type {CSSStyleSheet} */ (document.styleSheets[0]);
  sheet.insertRule(`:root { ${rules.flat().join(" ")} }`, sheet.cssRules.length);
}

/**
 * A decorative picture, one em square unless CSS says otherwise.
 * @param {string} name
 * @param {string} [className]
 */
export function sprite(name, className = "") {
  return el("span", {
    class: `sprite ${className}`,
    "aria-hidden": "true",
    style: { "background-image": `var(--sprite-${name})` },
  });
}

const isHandHeld = () => matchMedia("(pointer: coarse)").matches;

/**
 * Offline, the cache may hold another scale than the screen now asks for.
 * @param {import("./files.js").Files} files
 * @param {Scale[]} scales The first that can be had is used.
 * @returns {Promise<string[][]>}
 */
async function cutAtlases(files, [scale, ...others]) {
  try {
    return await Promise.all(ATLASES.map((name) => cutAtlas(files, name, scale)));
  } catch (error) {
    if (error instanceof OfflineError && others.length) return cutAtlases(files, others);
    throw error;
  }
}

/**
 * @param {import("./files.js").Files} files
 * @param {string} atlas
 * @param {Scale} scale
 */
async function cutAtlas(files, atlas, scale) {
  const regions = parseAtlas(await (await files.get(`textures/${atlas}_${scale}.atlas`)).text());
  const rules = [];
  for (const name of new Set(regions.map((region) => region.page))) {
    const page = await createImageBitmap(await (await files.get(`textures/${name}`)).blob());
    for (const region of regions.filter((region) => region.page === name)) {
      const context = cut(page, region);
      const [id, picture] = [CSS.escape(region.name), `url(${addressOf(context.canvas)})`];
      rules.push(`--sprite-${id}: ${picture};`);
      if (!region.split) continue;
      const [left, right, top, bottom] = region.split;
      const insets = [top, right, bottom, left];
      const widths = insets.map((inset) => `${inset / PIXELS_AN_EM[scale]}em`);
      rules.push(`--patch-${id}: ${picture} ${insets.join(" ")} fill / ${widths.join(" ")};`);
      const pixels = context.getImageData(0, 0, region.orig[0], region.orig[1]);
      rules.push(`--lining-${id}: ${liningOf(pixels, region.split, PIXELS_AN_EM[scale])};`);
    }
    page.close();
  }
  return rules;
}

/**
 * Undoes the packer's trimming and rotation.
 * @param {ImageBitmap} page
 * @param {import("./formats.js").Region} region
 */
function cut(page, { xy: [x, y], size: [width, height], orig, offset, rotate }) {
  const canvas = el("canvas", { width: orig[0], height: orig[1] });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.translate(offset[0], orig[1] - offset[1] - height);
  if (rotate) context.transform(0, 1, -1, 0, width, 0);
  const [across, down] = rotate ? [height, width] : [width, height];
  context.drawImage(page, x, y, across, down, 0, 0, across, down);
  return context;
}

/** @param {HTMLCanvasElement} canvas */
function addressOf(canvas) {
  // toBlob would wait for idle time, which a starting page does not have.
  const text = atob(canvas.toDataURL().split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
}

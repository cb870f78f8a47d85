/** @typedef {(key: string, values?: Record<string, string | number>) => string} Translate */

const FALLBACK = "en";
const TEXT_LAYERS = ["installed/shipped/", "installed/", "shipped/", ""];

/**
 * The menus' text for a pack's language, or English where there is none.
 * @param {import("./files.js").Files} files
 * @param {string} language
 */
export async function loadText(files, language) {
  // A region's pack (es-MX) takes from its language's text what it does not have itself.
  const own = [baseOf(language), language].filter(
    (code) => `text/${code}.json` in files.site.files,
  );
  const locale = own.length ? language : FALLBACK;
  // Where a studio has replaced a text file, the site has the shipped one too, for missing keys.
  // An app that has downloaded newer text likewise keeps what it was installed with.
  const paths = [...new Set([FALLBACK, ...own])]
    .flatMap((code) => TEXT_LAYERS.map((folder) => `${folder}text/${code}.json`))
    .filter((path) => path in files.site.files);
  const read = async (/** @type {string} */ path) => (await files.get(path)).json();
  const strings = Object.assign({}, ...(await Promise.all(paths.map(read))));
  if (files.site.game?.name) strings["app.name"] = files.site.game.name;
  const tag = languageTag(locale);
  return { locale: tag, translate: translator(strings, tag) };
}

/**
 * With a `count`, a key's plural form (`key.one`) is used where there is one.
 * @param {Record<string, string>} strings
 * @param {string} locale
 * @returns {Translate}
 */
export function translator(strings, locale) {
  const plurals = new Intl.PluralRules(locale);
  const numbers = new Intl.NumberFormat(locale);
  return (key, values = {}) => {
    const form = typeof values.count === "number" && `${key}.${plurals.select(values.count)}`;
    const text = (form && strings[form]) || strings[key];
    if (text === undefined) console.error(`text/${locale}.json: has no text for "${key}".`);
    return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => {
      const value = values[name];
      return typeof value === "number" ? numbers.format(value) : value;
    });
  };
}

/**
 * The offered code that suits the first wanted language best: its own region, or else any.
 * @param {readonly string[]} wanted
 * @param {string[]} offered
 */
export function closestLanguage(wanted, offered) {
  const plain = (/** @type {string} */ code) => code.toLowerCase().replaceAll("_", "-");
  return wanted.flatMap((tag) => [
    ...offered.filter((code) => plain(code) === plain(tag)),
    ...offered.filter((code) => code === baseOf(tag)),
    ...offered.filter((code) => baseOf(code) === baseOf(tag)),
  ])[0];
}

const baseOf = (/** @type {string} */ code) => code.split(/[-_]/)[0];

/** A pack's code (`pt_br`) need not be a tag that Intl takes. */
function languageTag(/** @type {string} */ code) {
  try {
    return Intl.getCanonicalLocales(code.replaceAll("_", "-"))[0];
  } catch {
    return FALLBACK;
  }
}

/**
 * The services of whatever the game runs in: a studio's native wrapper, a portal, or nothing.
 * Fill in the object below, or set `window.levelgenHost` before the page's scripts run. The game
 * hides whatever is left out.
 *
 * @typedef {{coins: number, hints?: Record<string, number>, removesAds?: boolean}} Goods
 * @typedef {Goods & {id: string, price: string}} Product
 * @typedef {Goods & {id: string}} Purchase Its id is the payment's, and pays once.
 * @typedef {{id: string, coins: number}} Gift
 *
 * @typedef {object} Shop
 * @property {() => Promise<Product[]>} products
 * @property {(id: string) => Promise<boolean | "pending">} buy
 * @property {(receive: (purchase: Purchase) => Promise<boolean>) => void} [onPurchase] With this,
 *   only `receive` pays. It answers true once the goods are safely saved.
 *
 * @typedef {object} HostStorage
 * @property {() => Promise<Record<string, string>>} readAll
 * @property {(key: string, text: string) => Promise<void>} write
 *
 * @typedef {object} TrackedEvent Something that a player did in Word Connect: see docs/reference/runtime.md.
 * @property {"level_started" | "level_finished" | "level_left" | "word_refused"} event
 * @property {string} language
 * @property {string} pack The language's code, for the campaign.
 * @property {string | null} variant
 * @property {number} level
 * @property {string} [board] Names the board, wherever it is moved to.
 * @property {string} time ISO 8601.
 * @property {number} [seconds]
 * @property {number} [hints]
 * @property {string} [word]
 *
 * @typedef {object} Host
 * @property {() => Promise<boolean>} [showRewardedVideo] True if the player watched to the end.
 * @property {() => Promise<void>} [showInterstitial] Settles when the advert has closed.
 * @property {Shop} [shop]
 * @property {(receive: (gift: Gift) => void) => void} [onGift] Each gift's id pays once.
 * @property {() => unknown} [showAdChoices] Lets the player change their consent to adverts.
 * @property {HostStorage} [storage] Keeps a further copy of every save.
 * @property {(url: URL) => Promise<Response>} [fetchFile] For files that are on the device already.
 * @property {(path: string) => string | undefined} [pictureAt] The address of a newer picture.
 * @property {(ready: () => void) => void} [onUpdate] `ready` says that a reload brings new content.
 * @property {(text: string) => Promise<unknown>} [share] Opens the phone's share sheet.
 * @property {(goBack: () => boolean) => void} [onBack] `goBack` is false if there is nowhere to go.
 * @property {() => unknown} [requestReview] The store's own prompt, in place of the game's.
 * @property {() => unknown} [rate] Opens the store's rating page.
 * @property {string} [supportEmail]
 * @property {(event: TrackedEvent) => unknown} [track] Hears every event.
 */

/** @type {Host} */
export const host = {
  ...Reflect.get(globalThis, "levelgenHost"),
};

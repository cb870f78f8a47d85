/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Fails if `limit` settles first.
 * @template T
 * @param {Promise<unknown>} limit
 * @param {Promise<T>} call
 */
export const before = (limit, call) =>
  Promise.race([call, limit.then(() => Promise.reject(new Error("The call was not answered.")))]);

/** For a failure that costs the player nothing, and is tried again later. */
export const warn = (/** @type {unknown} */ error) => console.warn("A service failed:", error);

/**
 * A save as a file, which holds the records of both games. It does no I/O.
 *
 * @typedef {Record<string, {format: number, data: unknown}>} Records
 */

const FORMAT = 1;
const KIND = "levelgen save";

/** Its message is the key of a text for the player. */
export class SaveFileError extends Error {}

/** @param {Records} records */
export const writeSaveFile = (records) =>
  JSON.stringify({ format: FORMAT, kind: KIND, checksum: checksumOf(records), records });

/**
 * @param {string} text
 * @returns {Records}
 */
export function readSaveFile(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new SaveFileError(text.includes(KIND) ? "save.damaged" : "save.foreign");
  }
  if (file?.kind !== KIND) throw new SaveFileError("save.foreign");
  if (file.format > FORMAT) throw new SaveFileError("save.newer");
  if (!file.records || file.checksum !== checksumOf(file.records)) {
    throw new SaveFileError("save.damaged");
  }
  return file.records;
}

/** Notices damage, which would otherwise replace a good save. It is no defence against cheating. */
function checksumOf(/** @type {Records} */ records) {
  let sum = 0;
  for (const byte of new TextEncoder().encode(JSON.stringify(records))) {
    sum = (Math.imul(sum, 31) + byte) >>> 0;
  }
  return sum;
}

/** Lets a player keep their save: by installing the game, or as a file. */

import { button } from "./controls.js";
import { el, setQuery } from "./dom.js";
import { installButton } from "./install.js";
import { toast } from "./messages.js";
import { readSaveFile, SaveFileError, writeSaveFile } from "./save-file.js";

/** @typedef {import("./app.js").App} App */

/** In the address, this tells the page that it was reloaded with an imported save. */
export const IMPORTED = "imported";
// Browsers give a site about half of this to save in.
const LARGEST_FILE_BYTES = 10e6;

/** @param {App} app */
export function showSave(app) {
  const { dialogs, t } = app;
  const picker = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await importSave(app, file);
    // Otherwise choosing the same file again would do nothing.
    picker.value = "";
  });
  dialogs.show({
    title: t("save.title"),
    body: [
      t("save.about"),
      installButton(app),
      button(t("save.export"), () => exportSave(app)),
      button(t("save.import"), () => picker.click(), "secondary"),
      el("p", { class: "quiet" }, t("save.private")),
      picker,
    ],
  });
}

/** @param {App} app */
function exportSave({ store, t }) {
  const file = new Blob([writeSaveFile(store.readAll())], { type: "application/json" });
  const download = `${t("app.name")} ${new Date().toISOString().slice(0, 10)}.json`;
  el("a", { href: URL.createObjectURL(file), download }).click();
  toast(t("save.exported", { name: download }));
}

/**
 * @param {App} app
 * @param {File} file
 */
async function importSave({ dialogs, store, t }, file) {
  try {
    if (file.size > LARGEST_FILE_BYTES) throw new SaveFileError("save.foreign");
    const records = readSaveFile(await file.text().catch(() => ""));
    if (store.isAnyNewer(records)) throw new SaveFileError("save.newer");
    const body = t("save.replace.body", { name: file.name });
    if (!(await dialogs.confirm({ title: t("save.import"), body, yes: t("save.replace") }))) return;
    if (!(await store.replaceAll(records))) throw new SaveFileError("storage.full");
    setQuery({ [IMPORTED]: "yes" });
    location.reload();
  } catch (error) {
    if (!(error instanceof SaveFileError)) throw error;
    dialogs.show({ title: t("save.import"), body: t(error.message, { name: file.name }) });
  }
}

/**
 * Puts settings.json and resources/ into the native project. Capacitor runs it after each sync.
 * A value or a picture is written only when it has changed, so edits to the native project stay.
 */

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const platform = process.env.CAPACITOR_PLATFORM_NAME;
const settings = JSON.parse(fs.readFileSync("settings.json", "utf8"));
const RECORD = `${platform}/levelgen-applied.json`;
const ADMOB_KEY = "com.google.android.gms.ads.APPLICATION_ID";
const NOTIFICATION_ICON_KEY = "com.google.firebase.messaging.default_notification_icon";
const VIBRATE = "android.permission.VIBRATE";

const applied = fs.existsSync(RECORD) ? JSON.parse(fs.readFileSync(RECORD, "utf8")) : {};
const faults = [];

function whenChanged(key, value, apply) {
  const hash = createHash("sha256").update(value).digest("hex").slice(0, 16);
  if (applied[key] !== hash && apply() !== false) applied[key] = hash;
}

/** Puts `value` after the first group of each match of `pattern`, in place of the rest. */
function set(file, name, pattern, value) {
  whenChanged(`${file}: ${name}`, String(value), () => {
    const text = fs.readFileSync(file, "utf8");
    if (text.search(pattern) < 0) {
      faults.push(`${file}: has no ${name} to set to ${value}. Put that line back.`);
      return false;
    }
    const changed = text.replace(pattern, (_, start) => start + value);
    fs.writeFileSync(file, changed);
  });
}

/** Adds `line` before `end`, once. If the studio then takes it out, it stays out. */
function add(file, name, end, line) {
  whenChanged(`${file}: ${name}`, line, () => {
    const text = fs.readFileSync(file, "utf8");
    if (!text.includes(name)) fs.writeFileSync(file, text.replace(end, `    ${line}\n$&`));
  });
}

function copy(source, target) {
  whenChanged(target, fs.readFileSync(source), () => fs.cpSync(source, target));
}

function copyPictures(target) {
  const source = `resources/${platform}`;
  for (const name of fs.readdirSync(source, { recursive: true })) {
    const file = name.replaceAll(path.sep, "/");
    if (file.endsWith(".png")) copy(`${source}/${file}`, `${target}/${file}`);
  }
}

const asXml = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function configureAndroid() {
  const [gradle, main] = ["android/app/build.gradle", "android/app/src/main"];
  set(gradle, "applicationId", /(applicationId[ =]+")[^"]*/, settings.id);
  set(gradle, "versionName", /(versionName[ =]+")[^"]*/, settings.version);
  set(gradle, "versionCode", /(versionCode[ =]+)\d+/, settings.versionCode);
  const name = asXml(settings.name.replace(/['"\\@?]/g, "\\$&"));
  const names = /(name="(?:app_name|title_activity_main)">)[^<]*/g;
  set(`${main}/res/values/strings.xml`, "app_name", names, name);
  copyPictures(`${main}/res`);

  const manifest = `${main}/AndroidManifest.xml`;
  add(manifest, VIBRATE, "</manifest>", `<uses-permission android:name="${VIBRATE}" />`);
  if (settings.gifts) {
    const icon = `android:name="${NOTIFICATION_ICON_KEY}" android:resource="@drawable/ic_notification"`;
    add(manifest, NOTIFICATION_ICON_KEY, / *<\/application>/, `    <meta-data ${icon} />`);
  }
  // AdMob's SDK crashes an app whose manifest lacks its id.
  if (settings.adverts) {
    const text = fs.readFileSync(manifest, "utf8");
    const entry = `<meta-data android:name="${ADMOB_KEY}" android:value="" />`;
    if (!text.includes(ADMOB_KEY)) {
      fs.writeFileSync(manifest, text.replace("</application>", `    ${entry}\n    $&`));
      delete applied[`${manifest}: ${ADMOB_KEY}`];
    }
    set(
      manifest,
      ADMOB_KEY,
      /(ads\.APPLICATION_ID"\s+android:value=")[^"]*/,
      settings.adverts.appId,
    );
  }
  // So does Firebase's, without this file.
  const services = "google-services.json";
  if (fs.existsSync(services)) copy(services, `android/app/${services}`);
  if (settings.gifts && !fs.existsSync(`android/app/${services}`)) {
    faults.push(
      `${path.resolve(services)}: is missing, and gifts need it. Download it from your Firebase ` +
        "project, and run `npx cap sync`.",
    );
  }
}

function configureIos() {
  const project = "ios/App/App.xcodeproj/project.pbxproj";
  set(project, "bundle id", /(PRODUCT_BUNDLE_IDENTIFIER = )[^;]*/g, settings.id);
  set(project, "version", /(MARKETING_VERSION = )[^;]*/g, settings.version);
  set(project, "build number", /(CURRENT_PROJECT_VERSION = )[^;]*/g, settings.versionCode);
  const name = /(<key>CFBundleDisplayName<\/key>\s*<string>)[^<]*/;
  set("ios/App/App/Info.plist", "CFBundleDisplayName", name, asXml(settings.name));
  copyPictures("ios/App/App/Assets.xcassets");
}

const configure = { android: configureAndroid, ios: configureIos }[platform];
if (configure) {
  configure();
  fs.writeFileSync(RECORD, `${JSON.stringify(applied, null, 2)}\n`);
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;

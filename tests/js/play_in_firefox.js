/** Plays a level and a daily word by touch in Firefox. tests/browser/test_firefox.py runs it. */

import puppeteer from "puppeteer-core";

const { firefox, url, words, daily } = JSON.parse(process.argv[2]);
const PATIENCE_MS = 120_000;

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: firefox,
  timeout: PATIENCE_MS,
});
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => console.log(`error: ${error}`));
  await page.setViewport({ width: 360, height: 640 });

  /** The centre of the first match, once a finger can reach it. */
  const centreOf = async (selector) => {
    const reach = (selector) => {
      const { document } = globalThis;
      const element = document.querySelector(selector);
      if (!element || document.querySelector(".shield")) return null;
      const { x, y, width, height } = element.getBoundingClientRect();
      const centre = [x + width / 2, y + height / 2];
      return element.contains(document.elementFromPoint(...centre)) && centre;
    };
    return (await page.waitForFunction(reach, { polling: 50 }, selector)).jsonValue();
  };
  const tap = async (selector) => page.touchscreen.tap(...(await centreOf(selector)));
  const say = async (selector) => {
    await centreOf(selector);
    console.log(await page.$eval(selector, (element) => element.textContent));
  };

  await page.goto(`${url}?lang=en#connect`);
  await centreOf(".letter");
  for (const word of words) {
    const letters = await page.$$eval(".letter", (all) => all.map((one) => one.textContent));
    const places = [];
    for (const letter of word) {
      const index = letters.indexOf(letter);
      letters[index] = null;
      places.push(await centreOf(`.letter:nth-child(${index + 1})`));
    }
    const finger = await page.touchscreen.touchStart(...places[0]);
    for (const place of places.slice(1)) await finger.move(...place);
    await finger.end();
    if (await page.$(".dial[inert]")) break;
  }
  await say("dialog h2");
  await tap("dialog footer button");
  await tap(".connect:not([inert]) [aria-label='Main menu']");
  await say(".title .primary");

  await tap(".title nav .secondary");
  await tap("dialog footer button");
  const day = await page.evaluate(() => new Date().toLocaleDateString("sv"));
  for (const key of [...daily[day], "Enter"]) await tap(`[data-key='${key}']`);
  await say("dialog h2");
} finally {
  await browser.close();
}

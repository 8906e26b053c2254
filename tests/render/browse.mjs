// Opens a preview in headless Chromium, presses every copy button, and prints what happened.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const { executablePath, url } = JSON.parse(readFileSync(0, "utf-8"));
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({
    viewport: { width: 375, height: 700 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const seen = { answered: [], errors: [], copied: [] };
  page.on("response", (response) => seen.answered.push(response.url()));
  page.on("pageerror", (error) => seen.errors.push(error.message));
  await page.goto(url);
  seen.title = await page.title();
  seen.hacked = await page.evaluate("'hacked' in window");
  seen.pictures = await page.$$eval("img[alt]", (all) => all.map((each) => [each.alt, each.naturalWidth]));
  for (const button of await page.$$("button")) {
    await button.click();
    await page.waitForFunction((each) => each.classList.contains("done"), button);
    seen.copied.push(await page.evaluate("navigator.clipboard.readText()"));
  }
  seen.folded = await page.innerText("body");
  await page.click(".private summary h3");
  seen.unfolded = await page.innerText("body");
  seen.width = await page.evaluate("document.documentElement.scrollWidth");

  await page.evaluate("navigator.clipboard.writeText = () => Promise.reject(); 0");
  await page.click("#post button");
  seen.refusal = await page.innerText("#status");
  seen.selected = await page.evaluate("document.activeElement.value");
  console.log(JSON.stringify(seen));
} finally {
  await browser.close();
}

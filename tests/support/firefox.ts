// A stock Firefox, driven over WebDriver BiDi. Playwright can drive only its own patched build.

import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { launch, type Browser, type ElementHandle, type Page } from "puppeteer-core";
import { START } from "./priors.js";

const CLOCK = `window.now = Number((window === top ? sessionStorage.now : undefined) ?? ${String(START.getTime())});
  Date = class extends Date {
    constructor(...given) { super(...(given.length ? given : [now])); }
    static now() { return now; }
  };`;

const named = (text: string) => `[normalize-space()=${JSON.stringify(text)}]`;

export class Firefox {
  readonly faults: string[] = [];

  private constructor(
    readonly browser: Browser,
    readonly page: Page,
    readonly downloads: string,
  ) {
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
  }

  /** Opens the app in a new profile, and waits until it can work offline. */
  static async open(url: string, downloads: string): Promise<Firefox> {
    await mkdir(downloads, { recursive: true });
    const browser = await launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX,
      env: { ...process.env, TZ: "America/New_York" },
      defaultViewport: { width: 1320, height: 900 },
      extraPrefsFirefox: { "browser.download.dir": downloads, "browser.download.folderList": 2 },
    });
    const firefox = new Firefox(browser, await browser.newPage(), downloads);
    await firefox.page.evaluateOnNewDocument(CLOCK);
    await firefox.page.goto(url);
    await expect
      .poll(() => firefox.page.evaluate("navigator.serviceWorker.controller !== null"))
      .toBe(true);
    return firefox;
  }

  private at(path: string) {
    return this.page.locator(`::-p-xpath(${path})`).setTimeout(15_000);
  }

  /** Clicks the button, link or choice with this text, in the open dialog if there is one. */
  async click(text: string): Promise<void> {
    const control = `*[self::button or self::a or self::label]${named(text)}`;
    await this.at(
      `//dialog[@open]//${control} | //body[not(.//dialog[@open])]//${control}`,
    ).click();
  }

  async fill(fields: Record<string, string>): Promise<void> {
    for (const [label, text] of Object.entries(fields)) {
      await this.at(
        `//*[@id=//label${named(label)}/@for] | //label[span${named(label)}]/input`,
      ).fill(text);
    }
  }

  async offer(path: string): Promise<void> {
    await this.click("Import");
    const input = await this.page.waitForSelector("input[type=file][multiple]");
    await (input as ElementHandle<HTMLInputElement>).uploadFile(path);
  }

  async download(button: string): Promise<string> {
    await this.click(button);
    const saved = async () => (await readdir(this.downloads)).join();
    await expect.poll(saved).toMatch(/^[^,]+\.json$/);
    return join(this.downloads, await saved());
  }

  text(): Promise<string> {
    return this.page.evaluate(() => document.querySelector("main")?.innerText ?? "");
  }

  async shows(text: string): Promise<void> {
    await expect.poll(() => this.text()).toContain(text);
  }

  async returnAt(time: Date): Promise<void> {
    await this.page.evaluate(`sessionStorage.now = ${String(time.getTime())}`);
    await this.page.reload();
  }
}

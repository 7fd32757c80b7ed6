// What a person does with the journal open, each timed in the page until its final figures are drawn.

import type { Page } from "@playwright/test";

/**
 * Defines `settled(element)`: the time at which its last change was painted. That is known once it has
 * been still for a second, with no read of storage under way.
 */
export const settling = `{
  const drawn = () => new Promise((done) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now());
    port2.postMessage(null);
  }));
  let lastRead = 0;
  const { get } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.get = function (key) {
    const request = get.call(this, key);
    request.addEventListener("success", () => { lastRead = performance.now(); });
    return request;
  };
  window.settled = async (element) => {
    let last;
    const observer = new MutationObserver(() => { last = drawn(); });
    observer.observe(element, { childList: true, subtree: true });
    for (;;) {
      const seen = last;
      await new Promise((done) => setTimeout(done, 250));
      const at = await seen;
      const isOpen = document.querySelector("main");
      if (isOpen && seen && seen === last && performance.now() - Math.max(at, lastRead) > 1000) {
        observer.disconnect();
        return at;
      }
    }
  };
  window.drawn = drawn;
}`;

export const watchTasks = `window.tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });`;

const SCREENS =
  "theses portfolio portfolio/transactions portfolio/statements portfolio/performance portfolio/exposure symbols/ETN reviews reviews/quick reviews/gather reviews/score reviews/finalize reviews/since reviews/year decisions about about/lessons decisions/record research timeline inbox import settings";

/** Runs `action`, and waits until what `watched` selects has stopped changing. */
async function time(page: Page, action: string, watched: string): Promise<number> {
  return page.evaluate<number>(`(async () => {
    const ended = settled(document.querySelector("${watched}"));
    const start = performance.now();
    ${action};
    return (await ended) - start;
  })()`);
}

/** Each screen is visited for the first time. They share a cache, so a later one gains from the earlier. */
export async function actions(page: Page): Promise<Record<string, number>> {
  const times: Record<string, number> = {};
  const go = (hash: string) => time(page, `location.hash = "${hash}"`, "main");
  const thesis = await page.locator("a.thesis").first().getAttribute("href");
  times["action thesis"] = await go(thesis ?? "");
  for (const screen of SCREENS.split(" ")) {
    times[`action ${screen}`] = await go(`#/${screen}`);
  }
  times["action today"] = await go("#/");
  const yearAgo = new Date(Date.now() - 365 * 86_400_000).toISOString().slice(0, 10);
  times["action as of"] = await go(`#/?as_of=${yearAgo}`);
  await go("#/");

  await page.keyboard.press("Control+k");
  const type = `const box = document.querySelector("dialog input"); box.value = "backlog fell";
    box.dispatchEvent(new Event("input", { bubbles: true }))`;
  times["action search"] = await time(page, type, "dialog");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Jot" }).click();
  await page.getByLabel("A thought or a link").fill("One more thought");
  times["action save"] = await time(
    page,
    `document.querySelector("dialog form").requestSubmit()`,
    ".toasts",
  );
  return times;
}

// What the first release left in the browser, and a store that fails for a moment.

import { Priors, daysOn, expect, test } from "./support/priors.js";

function keep(priors: Priors, values: Record<string, string>): Promise<void> {
  return priors.page.evaluate(
    `Object.entries(${JSON.stringify(values)}).forEach((pair) => localStorage.setItem(...pair))`,
  );
}

test("a draft of the first release opens in its form, and is saved as typed", async ({
  priors,
}) => {
  const draft = { title: "Water", narrative: "Pipes are old", symbols: "XYL", status: "active" };
  await keep(priors, { 'priors:draft:thesis:Some(Symbol("XYL")):None': JSON.stringify(draft) });
  await priors.visit("theses/new?symbol=XYL");
  await expect(priors.page.getByLabel("Title")).toHaveValue("Water");
  await priors.press("Save thesis");
  await expect(priors.main.locator(".story")).toHaveText("Pipes are old");
  expect(await priors.page.evaluate<string>("JSON.stringify(localStorage)")).not.toContain("Pipes");
});

test("a need that was dismissed in the first release stays dismissed", async ({ priors }) => {
  await priors.writeThesis("Water", "Pipes are old");
  const id = priors.page.url().split("/").pop() ?? "";
  await priors.go("Today");
  const dismiss = priors.main.getByRole("button", { name: /^Dismiss/ });
  await expect(dismiss).toHaveCount(1);
  const prefs = { put_off: { [`one-sided ${id} [Bull, Bear]`]: null } };
  await keep(priors, { "priors:prefs": JSON.stringify(prefs) });
  await priors.page.reload();
  await expect(priors.main).toContainText("Nothing needs you");
});

test("the crash page shows every draft, beside values that are not JSON", async ({
  browser,
  site,
}) => {
  const priors = new Priors(await browser.newPage());
  await priors.page.goto(site.url);
  await priors.jot("saved");
  await keep(priors, {
    "another-page": "not JSON",
    "priors:draft:jot": JSON.stringify({ text: "Copper is scarce" }),
    "priors:draft:question": '{"text":"Cut sho',
  });
  await priors.page.evaluate(
    `document.createElement = () => { throw new Error("broken"); }; location.hash = "#/settings"`,
  );
  const typed = priors.page.getByLabel("What you had typed");
  await expect(typed).toHaveValue(/Copper is scarce/);
  await expect(typed).toHaveValue(/Cut sho/);
  await priors.page.close();
});

test("closes that failed to load are shown once the store works again", async ({ priors }) => {
  // A small file is stored beside its record too, and is never read by itself.
  const days = Array.from({ length: 200 }, (_, n) =>
    daysOn(-1 - n)
      .toISOString()
      .slice(0, 10),
  );
  const closes = ["Date,Close,Adj Close", ...days.map((day) => `${day},93.00,93.00`)].join("\n");
  await priors.importFile("closes.csv", closes, { Symbol: "XYL", Currency: "USD" });
  await priors.page.addInitScript(`{
    const get = IDBObjectStore.prototype.get;
    window.isBusy = true;
    IDBObjectStore.prototype.get = function (key) {
      if (window.isBusy && this.name === "files") throw new DOMException("Busy", "UnknownError");
      return get.call(this, key);
    };
  }`);
  await priors.visit("symbols/XYL");
  await priors.page.reload();
  await expect(priors.main).toContainText("missing or cannot be read");
  await priors.page.evaluate(`window.isBusy = false; dispatchEvent(new Event("focus"))`);
  await expect(priors.main).not.toContainText("missing or cannot be read");
  await expect(priors.main.getByRole("img", { name: "Mar 5: $93.00" })).toBeVisible();
});

test("a correction whose reason is Undone can be undone like any other", async ({ priors }) => {
  await priors.writeThesis("Water", "Pipes are old");
  await priors.correct("Pipes are new", "Undone");
  await priors.follow("Edits (1)");
  await priors.press("Undo this edit");
  await expect(priors.main.getByRole("button", { name: "Redo" })).toBeVisible();
});

test("an address that changes while the journal is being read is the one that opens", async ({
  priors,
}) => {
  await priors.jot("saved");
  await priors.page.addInitScript(`{
    const { getAllKeys } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.getAllKeys = function (range) {
      if (this.name === "batches") location.hash = "#/settings";
      return getAllKeys.call(this, range);
    };
  }`);
  await priors.page.reload();
  await expect(priors.main.getByRole("heading", { level: 1 })).toHaveText("Settings");
});

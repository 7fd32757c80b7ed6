// The main journey for stock browsers, with the server switched off after the first visit.

import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { AGENT_TITLE, agentReport, verifies, type Bundle } from "./bundles.js";
import { daysOn, expect, fixture } from "./priors.js";
import type { Site } from "./site.js";
import type { Stock } from "./stock.js";

const CORRECTED = "That weight is temporary.";
const REPORT = `document.querySelector("iframe")?.srcdoc ?? ""`;

async function addCase(browser: Stock, side: string, claim: string): Promise<void> {
  await browser.click(`Add a ${side} case`);
  await browser.fill({ Claim: claim, "What would prove it wrong?": "It does not happen" });
  await browser.click("Add case");
  await browser.shows(claim);
}

/** Writes a journal in one browser, and restores it in the other. */
export async function mainJourney(
  site: Site,
  browser: Stock,
  restored: Stock,
  outputDir: string,
): Promise<void> {
  await mkdir(outputDir, { recursive: true });
  await site.stop();
  await browser.reload();
  await browser.offer(fixture("water.yaml"));
  await browser.click("Import thesis");
  await browser.shows("Untested");
  await addCase(browser, "bull", "Orders grow by a tenth");
  await browser.fill({ "Add evidence": "Orders rose 12%" });
  await browser.click("For my thesis");
  await browser.click("Add");
  await browser.shows("Nothing yet.");
  await browser.click("Resolve");
  await browser.click("Confirmed: the claim came true");
  await browser.click("Resolve");
  await browser.shows("Holding up");
  await addCase(browser, "bear", "Budgets are cut");
  await browser.clickAt("//button[contains(@class, 'standing')]");
  await browser.click("Score");
  await browser.fill({
    "Thesis alignment": "8",
    News: "7",
    Valuation: "5",
    Rationale: "A full price",
  });
  await browser.click("Save score");
  await browser.shows("6.7 of 10: Hold");

  await browser.offer(fixture("fidelity-resaved.csv"));
  await browser.fill({ "Date of these positions": "2026-01-16" });
  await browser.click("Import holdings");
  await browser.shows("is as its statement of Jan 16 says");
  await browser.offer(fixture("fidelity.csv"));
  await browser.click("Import holdings");
  await browser.shows("Jan 16 to Mar 5 (48 days)");
  await browser.shows("−$3,214.60");

  const bundle = join(outputDir, "agent.json");
  await writeFile(bundle, JSON.stringify(await agentReport(Buffer.from("<h1>Week 10</h1>"))));
  await browser.offer(bundle);
  await browser.click("No, it is from my agent");
  await browser.click("Import file");
  await browser.click(AGENT_TITLE);
  await browser.click("Weekly review");
  await expect.poll(() => browser.evaluate(REPORT)).toContain("Week 10");

  await browser.returnAt(daysOn(7));
  await browser.click("Theses");
  await browser.click(AGENT_TITLE);
  await browser.click("Edit");
  await browser.fill({ "Why do you believe it?": CORRECTED });
  await browser.click("Save changes");
  await browser.shows("edited by you on Mar 13");
  const corrected = await browser.text();
  await browser.click("View a past date");
  await browser.fill({ Day: "2026-03-10" });
  await browser.click("Show that day");
  await browser.shows("lasting choice");
  expect(await browser.text()).not.toContain(CORRECTED);
  await browser.click("Return to today");

  await browser.click("Settings");
  const backup = await browser.download("Export journal");
  expect(await verifies(JSON.parse(backup) as Bundle)).toBe(true);
  await restored.returnAt(daysOn(7));
  const saved = join(outputDir, "backup.json");
  await writeFile(saved, backup);
  await restored.offer(saved);
  await restored.click("Yes, it is my journal");
  await restored.click("Import file");
  await restored.click(AGENT_TITLE);
  await expect.poll(() => restored.text()).toBe(corrected);
  expect([...(await browser.faults()), ...(await restored.faults())]).toEqual([]);
}

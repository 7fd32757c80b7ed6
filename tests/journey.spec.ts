// The journal from end to end, with the server switched off after the first visit.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { AGENT_TITLE, agentReport, digest, verifies, type Bundle } from "./support/bundles.js";
import { SAMPLES, daysOn, expect, fixture, test, type Priors } from "./support/priors.js";

const REPORT = Buffer.from(
  "<!doctype html>\r\n<h1>Week 10</h1><p>The allocation is reasonable. Ü</p>",
);
const CORRECTED = "The funds spread the risk. That weight is temporary.";

const own = {
  name: "the project's own files",
  present: true,
  yaml: fixture("water.yaml"),
  title: "Old Pipes Have to Be Replaced",
  symbol: "XYL",
  undated: fixture("fidelity-resaved.csv"),
  dated: fixture("fidelity.csv"),
  change: "−$3,214.60",
  unexplained: ["VTI", "KO"],
  bundle: (): Promise<Bundle> => agentReport(REPORT),
  agentTitle: AGENT_TITLE,
  reportTitle: "Weekly review",
  original: "lasting choice",
};

const samples = {
  name: "the shared samples",
  present: existsSync(SAMPLES),
  yaml: join(SAMPLES, "theses/grid-buildout.yaml"),
  title: "Power Demand Outruns the Grid",
  symbol: "ETN",
  undated: join(SAMPLES, "positions/fidelity-c.csv"),
  dated: join(SAMPLES, "positions/fidelity-a.csv"),
  change: "−$13,951.80",
  unexplained: ["VOO", "TSM", "GOOGL", "ASML", "VTV", "AMZN"],
  bundle: (): Promise<Bundle> =>
    Promise.resolve(
      JSON.parse(readFileSync(join(SAMPLES, "bundles/agent-report.json"), "utf8")) as Bundle,
    ),
  agentTitle: "Three funds give real diversification",
  reportTitle: "Weekly review, 2 March 2026",
  original: "lasting preference",
};

/** What each page says, today and on two earlier days. */
async function everything(priors: Priors, titles: string[]): Promise<string[]> {
  const seen = [];
  for (const day of ["", "2026-03-10", "2026-03-05"]) {
    if (day) {
      await priors.asOf(day);
    }
    for (const place of ["Theses", "Portfolio"]) {
      await priors.go(place);
      seen.push(await priors.main.innerText());
    }
    for (const title of day === "2026-03-05" ? [] : titles) {
      await priors.openThesis(title);
      seen.push(await priors.main.innerText());
    }
  }
  await priors.press("Return to today");
  return seen;
}

for (const files of [own, samples]) {
  test(`write, test, correct and share a thesis offline, with ${files.name}`, async ({
    priors,
    profile,
    site,
  }) => {
    test.skip(!files.present, "the samples are not there");
    const { page, main } = priors;
    const restored = await profile({ now: daysOn(7) });
    for (const visited of [page, restored.page]) {
      await visited.waitForFunction(() => navigator.serviceWorker.controller !== null);
    }
    await site.stop();
    await page.reload();

    await test.step("import a thesis, test it and score a symbol", async () => {
      await priors.accept(await priors.offer(files.yaml));
      await expect(priors.standing).toContainText("Untested");
      const bull = await priors.addCase("bull", "Orders grow by a tenth");
      await priors.addCase("bear", "Budgets are cut");
      await bull.getByLabel("Add evidence").fill("Orders rose 12%");
      await bull.getByRole("radio", { name: "For my thesis" }).check();
      await priors.press("Add", bull);
      await expect(bull.getByRole("listitem")).toContainText("Orders rose 12%");
      await priors.resolve(bull, "Confirmed");
      await expect(priors.standing).toContainText("Holding up");

      await priors.score(files.symbol);
      await priors.submit("Save score", {
        "Thesis alignment": "8",
        News: "7",
        Valuation: "5",
        Rationale: "A full price",
      });
      await priors.press("6.7 of 10: Hold");
      await expect(priors.dialog).toContainText("Not scored, and left out: Social.");
      await page.keyboard.press("Escape");
    });

    await test.step("import two snapshots and see what can be said of them", async () => {
      const undated = await priors.offer(files.undated);
      await priors.press("Import holdings", undated);
      await expect(undated.getByRole("alert")).toContainText("the date of these positions");
      await undated.getByLabel("Date of these positions").fill("2026-01-16");
      await priors.accept(undated);
      await expect(main).toContainText("is as its statement of Jan 16 says");
      await priors.follow("Statements");
      await expect(main).toContainText("no earlier statement");
      await priors.accept(await priors.offer(files.dated));

      await expect(priors.section("What changed")).toContainText("Jan 16 to Mar 5 (48 days)");
      await expect(priors.figure("Change in value")).toContainText(files.change);
      await expect(priors.figure("Return")).toContainText("Not known");
      await priors.follow("Holdings");
      const tickers = main
        .locator("tr", { hasText: "Say why" })
        .locator(".instrument + small:not(.under)");
      await expect
        .poll(async () => (await tickers.allTextContents()).slice(0, 6))
        .toEqual(files.unexplained);
    });

    await test.step("read an agent's report, and correct its thesis a week later", async () => {
      const bundle = await files.bundle();
      await priors.importBundle(bundle, "No, it is from my agent");
      await priors.openThesis(files.agentTitle);
      await expect(main).toContainText("Suggested by Research agent");
      await priors.follow(files.reportTitle);
      await expect(page.frameLocator("iframe").locator("body")).toContainText(
        "The allocation is reasonable.",
      );
      const original = await priors.download("Download the original");
      expect([original.toString("base64")]).toEqual(Object.values(bundle.files));

      await page.clock.setFixedTime(daysOn(7));
      await priors.openThesis(files.agentTitle);
      await priors.correct(CORRECTED, "It is left over from an old plan.");
      await expect(main).toContainText("edited by you on Mar 13");
      await priors.follow("Original");
      await expect(main.locator(".story")).toContainText(files.original);
      await expect(main).not.toContainText("temporary");
      await priors.follow("Edits (1)");
      await expect(main).toContainText("It is left over from an old plan.");
      await expect(main.locator("ins").last()).toContainText("temporary");

      await priors.asOf("2026-03-10");
      await expect(main).toContainText("It has not been edited.");
      await priors.follow("Current");
      await expect(main.locator(".story")).toContainText(files.original);
      await expect(page.getByRole("button", { name: /^(Edit|Jot|Resolve)$/ })).toHaveCount(0);
      await page.goBack();
      await page.goBack();
      await expect(main).toContainText("Edits (1)");
    });

    await test.step("reload, export and restore in an empty profile", async () => {
      await page.reload();
      const titles = [files.title, files.agentTitle];
      const before = await everything(priors, titles);
      expect(before.join()).toContain(CORRECTED);
      const backup = await priors.backUp();
      await expect(page.getByRole("link", { name: "Backed up today." })).toBeVisible();

      const schema = readFileSync(
        join(import.meta.dirname, "../crates/cli/bundle.schema.json"),
        "utf8",
      );
      const validate = new Ajv2020({ strict: false, validateFormats: false }).compile(
        JSON.parse(schema) as object,
      );
      validate(backup);
      expect(validate.errors).toBeNull();
      for (const secured of [backup, ...backup.seals]) {
        expect(await verifies(secured)).toBe(true);
      }
      const thinned = { ...backup, records: backup.records.slice(1) };
      expect(await verifies(thinned)).toBe(false);
      const sealed = backup.seals.flatMap((seal) => seal.records);
      expect((await Promise.all(backup.records.map(digest))).sort()).toEqual(sealed.sort());

      await restored.importBundle(backup, "Yes, it is my journal");
      expect(await everything(restored, titles)).toEqual(before);
    });
  });
}

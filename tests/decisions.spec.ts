// Decisions, their outcomes and lessons, and the calls of TradingAgents.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Locator } from "@playwright/test";
import { daysOn, expect, test, type Priors } from "./support/priors.js";

// A decision of 6 March enters at the sixth close and exits at the eleventh: +10% against +2%.
const RISING = [90, 91, 92, 93, 94, 100, 101, 103, 105, 108, 110];
const MARKET = [490, 491, 492, 493, 494, 500, 501, 502, 503, 504, 510];

const SELL = "**Rating**: Sell\n\nThe backlog is shrinking.";
const BUY = "**Rating**: Buy\n\nRates were approved.";

function entry(tag: string, decision: string, reflection?: string): string {
  const after = reflection === undefined ? "" : `REFLECTION:\n${reflection}\n\n`;
  return `[${tag}]\n\nDECISION:\n${decision}\n\n${after}<!-- ENTRY_END -->\n\n`;
}

const PENDING = entry("2026-03-06 | XYL | Sell | pending", SELL);
const SETTLED = entry(
  "2026-03-06 | XYL | Sell | +7.0% | +6.0% | 5d",
  SELL,
  "The call was correct.",
);
const STATES = JSON.stringify({
  "2026-03-05": { company_of_interest: "AWK", trade_date: "2026-03-05", final_trade_decision: BUY },
});
const REPORT = [
  "# Trading Analysis Report: AWK",
  "Generated: 2026-03-06 09:00:00",
  "## I. Analyst Team Reports",
  "One broker has it at Sell.",
  "## V. Portfolio Manager Decision",
  "### Portfolio Manager",
  BUY,
].join("\n\n");

function call(priors: Priors, name: string): Locator {
  return priors.main.locator(".row", { has: priors.page.getByRole("link", { name, exact: true }) });
}

async function settle(priors: Priors): Promise<void> {
  await priors.returnAt(daysOn(11));
  await priors.importCloses("XYL", RISING);
  await priors.importCloses("SPY", MARKET);
  await priors.go("Decisions");
}

test("a lesson before an outcome is refused", async ({ priors }) => {
  await priors.decide("XYL", "Sell", "The backlog is shrinking");
  await priors.follow("Sell XYL");
  await priors.press("Write the lesson");
  await priors.fill({ Lesson: "I knew it" }, priors.dialog);
  await priors.press("Save lesson");
  await expect(priors.dialog.getByRole("alert")).toHaveText(
    "This decision has no outcome yet, and a lesson can be written only after one.",
  );
});

test("a reason that is edited with hindsight never passes for the first", async ({ priors }) => {
  await priors.decide("XYL", "Buy", "Orders grow");
  await settle(priors);
  await priors.follow("Buy XYL");
  await priors.press("Edit");
  await priors.submit("Save changes", { "Why?": "I saw the merger coming" });
  await expect(priors.section("What was written at the time")).toContainText("Orders grow");
  await expect(priors.section("As edited on Mar 17")).toContainText("I saw the merger coming");
  await priors.press("Write the lesson");
  await expect(priors.dialog).toContainText("Orders grow");
  await expect(priors.dialog).not.toContainText("merger");
  await priors.page.keyboard.press("Escape");
  await priors.go("Decisions");
  await expect(call(priors, "Buy XYL")).toContainText("edited Mar 17");
});

test("a lesson stays when the closes behind its outcome are undone", async ({ priors }) => {
  await priors.decide("XYL", "Buy", "Orders grow");
  await settle(priors);
  await priors.press("Write the lesson");
  await priors.submit("Save lesson", { Lesson: "Backlogs lead" });
  await priors.go("Import");
  await priors.main.getByRole("button", { name: /^Undo/ }).first().click();
  await priors.go("Decisions");
  await expect(call(priors, "Buy XYL")).toContainText("Pending");
  await expect(call(priors, "Buy XYL")).toContainText("Lesson: Backlogs lead");
});

test("a pending decision says which prices it waits for", async ({ priors }) => {
  await priors.decide("XYL", "Sell", "The backlog is shrinking");
  await priors.returnAt(daysOn(11));
  const sale = priors.main.getByRole("region", { name: "Outcome" });
  await priors.importCloses("XYL", RISING.slice(0, -2));
  await priors.go("Decisions");
  await priors.follow("Sell XYL");
  await expect.soft(sale).toContainText("It waits for 2 more closes of XYL after Mar 12.");
  await priors.importCloses("XYL", RISING);
  await priors.go("Decisions");
  await priors.follow("Sell XYL");
  await expect(sale).toContainText("It waits for the closes of the benchmark, SPY");
});

test("the verdict follows the direction, and a Hold has none", async ({ priors }) => {
  for (const rating of ["Buy", "Hold", "Sell", "Pass"]) {
    await priors.decide("XYL", rating, "A hunch");
  }
  await settle(priors);
  await expect(call(priors, "Buy XYL")).toContainText("Right");
  await expect(call(priors, "Sell XYL")).toContainText("Wrong");
  await expect(call(priors, "Hold XYL")).toContainText("Not judged");
  await expect(call(priors, "Hold XYL").getByRole("button")).toHaveCount(0);
  await expect(priors.section("What you passed on")).toContainText(/Pass on XYL.*Wrong/);
  await expect(priors.main).toContainText(
    "Of 2 decisions judged so far, 1 was right and 1 wrong. The one pass judged so far was wrong.",
  );
  await priors.follow("Sell XYL");
  await expect(priors.main).toContainText("In 1 week, XYL returned +10.0% and the index +2.0%.");
  await priors.main.getByText("How it was measured").click();
  await expect
    .poll(() => priors.rows("Outcomes"))
    .toEqual([
      "1 weekMar 9 to Mar 16 | +8.00% | Wrong | +10.00%XYL 100.00 → 110.00 | +2.00%SPY 500.00 → 510.00",
    ]);
});

test("a close that halves is a question, and the outcome follows the answer", async ({
  priors,
}) => {
  await priors.decide("XYL", "Buy", "A hunch");
  await priors.returnAt(daysOn(11));
  await priors.importCloses("SPY", MARKET);
  const rows = RISING.map((close, n) => {
    const day = daysOn(n + 2 * Math.floor(n / 5) - 4);
    return `${day.toISOString().slice(0, 10)},${String(n < 7 ? close * 2 : close)}`;
  });
  await priors.importFile("raw.csv", ["Date,Close", ...rows].join("\n"), {
    Symbol: "XYL",
    Currency: "USD",
  });
  await priors.go("Decisions");
  await expect(call(priors, "Buy XYL")).toContainText(
    "from 202 to 103 on Mar 11. Was that a split?",
  );
  await priors.follow("Answer");
  await expect(priors.main.getByRole("button", { name: "Record the split" })).toBeVisible();
  await priors.press("The price really moved");
  await expect(priors.main.getByRole("region", { name: "Outcome" })).toContainText("Wrong");
  await priors.press("Undo", priors.toast);
  await priors.press("Record the split");
  await priors.press("Record split", priors.dialog);
  await expect(priors.main).toContainText("XYL returned +10.0%");
  await priors.main.getByText("How it was measured").click();
  await expect
    .poll(() => priors.rows("Outcomes"))
    .toEqual([expect.stringMatching(/Right \| \+10\.00%XYL 100\.00 → 110\.00/)]);
});

test("a decision takes its thesis's horizon, and shows its target against the price", async ({
  priors,
}) => {
  const { dialog, main } = priors;
  await priors.writeThesis("Water", "Pipes are old", { Symbols: "XYL", Horizon: "3 years" });
  await priors.visit("decisions");
  await priors.press("Record a decision");
  const horizon = dialog.getByLabel("Judge it after").locator("option:checked");
  await expect(horizon).toHaveText("1 year");
  await priors.fill({ Symbol: "XYL" }, dialog);
  await expect(horizon).toHaveText("3 years, like its thesis");
  await dialog.getByRole("radio", { name: "Buy", exact: true }).check();
  await dialog.getByText("Size, price and target").click();
  await dialog.getByLabel("Size", { exact: true }).fill("40");
  await priors.submit("Record decision", { "Why?": "It takes years", "Target price": "132" });
  await settle(priors);
  await expect(call(priors, "Buy XYL")).toContainText("8% ahead so far");
  await expect(call(priors, "Buy XYL").getByRole("button")).toHaveCount(0);

  await priors.follow("Buy XYL");
  await expect(main).toContainText(
    "$132.00 by Mar 6, 2029: not reached yet. That is +20.0% from $110.00 on Mar 16.",
  );
  await priors.press("Edit");
  await dialog.getByLabel("Size", { exact: true }).fill("45");
  await priors.press("Save changes", dialog);
  await expect(main).toContainText("45 shares");
  await priors.press("Undo", priors.toast);
  await expect(main).toContainText("40 shares");
});

test("trades between two snapshots ask for their reasons", async ({ priors }) => {
  const header = "As of,Symbol,Quantity,Price,Currency";
  await priors.importFile(
    "held.csv",
    `${header}\n2026-02-27,XYL,10,90,USD\n2026-02-27,KO,5,60,USD`,
  );
  await priors.importFile("held.csv", `${header}\n2026-03-05,XYL,30,93,USD`);
  await priors.go("Today");
  await priors.follow("Say why");
  const trades = priors.section("Trades with no reason");
  await priors.press("Routine", trades.locator(".row", { hasText: "KO" }));
  await expect(trades.locator(".row")).toHaveCount(1);
  await priors.press("Say why", trades);
  await priors.submit("Record decision", { "Why?": "Orders are strong" });
  await expect(trades).toBeHidden();
  await expect(call(priors, "Add to XYL")).toContainText("Reason written afterwards");
});

test("a memory log gains its outcome on a second import, and is checked against the closes", async ({
  priors,
}) => {
  const mistagged = entry("2026-03-06 | AWK | Hold | pending", BUY);
  const first = await priors.offer("trading_memory.md", PENDING + mistagged);
  await expect(first).toContainText("It is filed as Hold, but its own text says Buy.");
  await priors.accept(first);
  await priors.follow("Sell XYL");
  expect((await priors.download("Download the original file")).toString()).toBe(
    PENDING + mistagged,
  );

  await priors.returnAt(daysOn(11));
  const second = await priors.offer("trading_memory.md", SETTLED);
  await expect(second).toContainText("New here: 0 calls and 1 reported outcome.");
  await priors.accept(second);
  await expect(call(priors, "Hold AWK")).toBeVisible();
  const sale = call(priors, "Sell XYL");
  await expect(sale).toContainText("Wrong by its own figures");

  await settle(priors);
  await expect(sale).toContainText(
    "Its reflection calls it right, but the share did +8.00% against the index.",
  );
  await priors.follow("Sell XYL");
  await expect(priors.section("Reported by the agent")).toContainText("+6.00%");
  await expect(await priors.offer("trading_memory.md", SETTLED)).toContainText("Nothing is new");
});

test("a report asks for its date, and a state log does not", async ({ priors }) => {
  const report = await priors.offer("complete_report.md", REPORT);
  await expect(report.getByLabel("Date of the analysis of AWK")).toHaveValue("2026-03-06");
  await priors.fill({ "Date of the analysis of AWK": "2026-03-05" }, report);
  await priors.accept(report);
  await expect(call(priors, "Buy AWK")).toContainText("Mar 5");

  const states = await priors.offer("full_states_log_2026-03-05.json", STATES);
  await expect(states).toContainText("1 call by TradingAgents");
  await expect(states.getByLabel(/^Date of/)).toBeHidden();
  expect(await priors.rows("Calls", states)).toEqual([
    expect.stringMatching(/^AWK \| Mar 5.* \| Buy \|/),
  ]);
});

test("a folder is read as one, and names what it leaves out", async ({ priors }, info) => {
  const files = {
    "memory/trading_memory.md": PENDING,
    "logs/AWK/full_states_log_2026-03-05.json": STATES,
    "logs/AWK/full_states_log_2026-03-04.json": STATES.slice(0, 60),
    "reports/AWK/complete_report.md": REPORT,
    "cache/AWK.csv": "Date,Close",
  };
  for (const [name, text] of Object.entries(files)) {
    const path = info.outputPath("tradingagents", name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  }
  await priors.go("Import");
  await priors.page.getByLabel("Choose a folder").setInputFiles(info.outputPath("tradingagents"));
  const preview = priors.main.getByRole("region", { name: /folder|tradingagents/ });
  await expect(preview).toContainText("New here: 2 calls");
  await expect(preview).toContainText("full_states_log_2026-03-04.json is left out");
  await expect(preview).toContainText("1 other file in the folder is not read.");
  await priors.accept(preview);
  await expect(call(priors, "Sell XYL")).toHaveCount(1);
  await expect(call(priors, "Buy AWK")).toHaveText([/Mar 5/]);
});

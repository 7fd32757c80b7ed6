// The shared samples give their right answers in the browser.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { SAMPLES, expect, test, type Priors } from "./support/priors.js";

type Sums = Record<string, string>;

interface Flows {
  deposits: Sums;
  withdrawals: Sums;
}

interface Span {
  first_date: string;
  last_date: string;
}

interface Decision {
  date?: string;
  symbol: string;
  rating: string | { any_of: string[] };
  reported_alpha?: string | null;
}

/** An answer in transactions/, which has its own. */
interface Totals {
  quantities?: Sums;
  deposits?: string;
  withdrawals?: string;
  may_refuse?: boolean;
  /** The kind of each wording that is asked about. */
  answers?: Record<string, string>;
}

interface Answer {
  decisions?: Decision[];
  refused?: string;
  positions?: { as_of?: string | null; count?: number; total_value: string };
  cash_flows?: Flows;
  prices?: Span & { rows: number };
  fx_rates?: Span & { days: number };
  fund_holdings?: { as_of: string; count: number; top_symbol: string };
}

const SIGNS: Record<string, string> = { $: "USD", "€": "EUR", "£": "GBP" };

test.skip(!existsSync(SAMPLES), "the samples are not there");

function day(date: string): string {
  return new Date(date).toLocaleDateString("en-US", { dateStyle: "medium", timeZone: "UTC" });
}

function span({ first_date, last_date }: Span): string {
  return first_date === last_date
    ? `on ${day(first_date)}.`
    : `${day(first_date)} to ${day(last_date)}.`;
}

function counted(count: number, what: string): string {
  return `(?<![\\d,])${count.toLocaleString("en-US")} ${what}s?\\b`;
}

function amount(text: string): number {
  return Number(text.replace("−", "-").replace(/[^\d.-]/g, ""));
}

async function showAll(preview: Locator): Promise<void> {
  const more = preview.getByRole("button", { name: /^Show/ });
  while ((await more.count()) > 0) {
    await more.first().click();
  }
}

async function checkCalls(priors: Priors, preview: Locator, calls: Decision[]): Promise<void> {
  await showAll(preview);
  const rows = (await priors.rows("Calls", preview)).map((row) => row.split(" | "));
  expect.soft(rows).toHaveLength(calls.length);
  for (const [at, { date, symbol, rating, reported_alpha }] of calls.entries()) {
    const [shownSymbol, shownDate, shownRating = "", alpha = ""] = rows[at] ?? [];
    expect.soft([shownSymbol, shownDate]).toEqual([symbol, date ? day(date) : "–"]);
    expect
      .soft(typeof rating === "string" ? [rating] : rating.any_of)
      .toContain(shownRating.replace("Unknown rating", "unknown"));
    if (reported_alpha) {
      expect.soft(amount(alpha)).toBeCloseTo(Number(reported_alpha) * 100);
    } else {
      expect.soft(alpha).not.toMatch(/\d/);
    }
  }
}

/** The cells of one of the tables behind "See the transactions". */
async function listed(priors: Priors, preview: Locator, table: string): Promise<string[][]> {
  const details = preview.locator("details", { hasText: "See the transactions" });
  if ((await details.getAttribute("open")) === null) {
    await details.getByText("See the transactions").click();
  }
  await expect(details.getByRole("group", { name: "Transactions" })).toBeVisible();
  await showAll(details);
  return (await priors.rows(table, details)).map((row) => row.split(" | "));
}

/** The deposits and withdrawals that a preview lists, summed by currency. */
async function flows(priors: Priors, preview: Locator): Promise<Flows> {
  const sums: Flows = { deposits: {}, withdrawals: {} };
  for (const [kind, , , cell = ""] of await listed(priors, preview, "Transactions")) {
    if (kind === "Deposit" || kind === "Withdrawal") {
      const side = kind === "Deposit" ? sums.deposits : sums.withdrawals;
      const currency = SIGNS[cell.charAt(1)] ?? cell.replace(/[^A-Z]/g, "");
      side[currency] = (Number(side[currency] ?? 0) + amount(cell)).toFixed(2);
    }
  }
  return sums;
}

async function checkTotals(priors: Priors, preview: Locator, totals: Totals): Promise<void> {
  await expect(preview.locator("h2, p").first()).toBeVisible();
  if (totals.may_refuse && (await preview.getByRole("button", { name: /^Import/ }).count()) === 0) {
    return;
  }
  await expect(preview.getByRole("button", { name: /^Import (trans|state)/ })).toBeVisible();
  for (const [wording, kind] of Object.entries(totals.answers ?? {})) {
    await preview.getByLabel(wording).selectOption(kind);
  }
  const held = await listed(priors, preview, "Holdings");
  for (const [name, quantity] of Object.entries(totals.quantities ?? {})) {
    const rows = held.filter(([holding = ""]) =>
      holding.toUpperCase().includes(name.toUpperCase()),
    );
    const sums = rows.length > 0 ? rows.map(([, cell = ""]) => amount(cell)) : [0];
    expect.soft(sums, name).toContainEqual(expect.closeTo(Number(quantity), 3));
  }
  const found = await flows(priors, preview);
  for (const side of ["deposits", "withdrawals"] as const) {
    if (totals[side] !== undefined) {
      const sum = Object.values(found[side]).reduce((all, one) => all + Number(one), 0);
      expect.soft(sum, side).toBeCloseTo(Number(totals[side]), 1.4);
    }
  }
}

async function check(priors: Priors, preview: Locator, answer: Answer): Promise<void> {
  const { refused, positions, cash_flows, prices, fx_rates, fund_holdings: fund } = answer;
  await expect(preview.locator("h2, p").first()).toBeVisible();
  const text = (await preview.locator("p").allInnerTexts()).join("\n");
  await expect.soft(preview.getByRole("button", { name: /^Import/ })).toHaveCount(refused ? 0 : 1);
  if (refused) {
    expect.soft(text).toContain(refused);
  }
  if (positions) {
    const { as_of, count, total_value } = positions;
    if (count !== undefined) {
      expect.soft(text).toMatch(new RegExp(`^${counted(count, "position")}`));
    }
    if (as_of) {
      expect.soft(text).toContain(`as of ${day(as_of)}.`);
    } else {
      await expect.soft(preview.getByLabel("Date of these positions")).toBeVisible();
    }
    const totals = (text.match(/\S+(?= with cash)/g) ?? []).map(amount);
    expect
      .soft(totals.reduce((sum, total) => sum + total, 0))
      .toBeCloseTo(Number(total_value), 1.4);
  }
  if (answer.decisions) {
    await checkCalls(priors, preview, answer.decisions);
  }
  if (cash_flows) {
    expect.soft(await flows(priors, preview)).toEqual(cash_flows);
  }
  if (prices) {
    expect.soft(text).toMatch(new RegExp(counted(prices.rows, "daily close")));
    expect.soft(text).toContain(span(prices));
  }
  if (fx_rates) {
    const days = fx_rates.days === 1 ? "against [A-Z]{3}" : counted(fx_rates.days, "day");
    expect.soft(text).toMatch(new RegExp(`${days}, ${span(fx_rates)}`));
  }
  if (fund) {
    expect.soft(text).toMatch(new RegExp(counted(fund.count, "holding")));
    expect.soft(text).toContain(`as of ${day(fund.as_of)}. The largest is ${fund.top_symbol} at`);
  }
}

for (const folder of ["positions", "activity", "prices", "fx", "funds", "agents", "awkward"]) {
  test(`every sample in ${folder}/ previews its right answer`, async ({ profile }) => {
    const priors = await profile({ now: new Date("2027-01-04T15:00:00Z") });
    const expected = JSON.parse(readFileSync(join(SAMPLES, "expected.json"), "utf8")) as Record<
      string,
      Answer
    >;
    const files = Object.entries(expected).filter(([name]) => name.startsWith(`${folder}/`));
    expect(files).not.toEqual([]);
    for (const [name, answer] of files) {
      await test.step(name, async () => {
        const preview = await priors.offer(join(SAMPLES, name));
        await check(priors, preview, answer);
        await priors.press("Cancel", preview);
      });
    }
  });
}

const MISREAD: Record<string, Totals> = {
  "deposit-that-mentions-tax.csv": { deposits: "4100", withdrawals: "-500" },
  "deposit-with-a-fee.csv": { deposits: "503.50" },
  "cash-rows-with-a-quantity.csv": {
    deposits: "3000",
    withdrawals: "-500",
    answers: { Debit: "Withdrawal" },
  },
  "unsigned-transfer-out.csv": { deposits: "500", withdrawals: "-200" },
  "payees.ofx": { deposits: "3100", withdrawals: "-11400" },
  "savings-plan.csv": {},
  "french-activity.csv": {},
};

for (const folder of ["transactions", "misread"]) {
  test(`the transactions in ${folder}/ preview their right answers`, async ({ profile }) => {
    test.slow();
    const priors = await profile({ now: new Date("2027-01-04T15:00:00Z") });
    const published = () => readFileSync(join(SAMPLES, folder, "expected.json"), "utf8");
    const expected = folder === "misread" ? MISREAD : (JSON.parse(published()) as typeof MISREAD);
    for (const [name, totals] of Object.entries(expected)) {
      await test.step(name, async () => {
        const preview = await priors.offer(join(SAMPLES, folder, name));
        await checkTotals(priors, preview, totals);
        await priors.press("Cancel", preview);
      });
    }
  });
}

test("the Fidelity account returns +2.94%, and then what nobody can say", async ({ priors }) => {
  for (const [name, date] of Object.entries({ d: "2025-10-27", c: "2026-01-16" })) {
    await priors.importFile(join(SAMPLES, `positions/fidelity-${name}.csv`), undefined, {
      "Date of these positions": date,
    });
  }
  await priors.importFile(join(SAMPLES, "activity/fidelity-a.csv"));
  await priors.follow("Statements");
  await expect(priors.figure("Return")).toContainText("+2.94%");

  await priors.importFile(join(SAMPLES, "positions/fidelity-a.csv"));
  await expect(priors.figure("Change in value")).toContainText("−$13,951.80");
  await expect(priors.figure("Return")).toContainText("Not known");
  await priors.follow("Performance");
  await expect(priors.figure("Time-weighted return").last()).toContainText("+2.94%");
  // It lies within the section on statements, which matches first.
  await expect(priors.section("Periods with no return").last()).toContainText("Jan 16 to Mar 5");
});

test("the FIG Underweight is shown as wrong, whatever its reflection says", async ({ profile }) => {
  const priors = await profile({ now: new Date("2026-07-01T15:00:00Z") });
  await priors.importFile(join(SAMPLES, "agents/memory-01.md"));
  const call = priors.main.locator(".row", { hasText: /Trim FIG\s*Jun 16/ });
  await expect(call).toContainText("Wrong by its own figures");
  await expect(call).toContainText(
    "Its reflection calls it right, but the share did +8.20% against the index.",
  );
});

test("the NVDA call of 10 May 2024 has an alpha of +3.09%", async ({ profile }) => {
  const priors = await profile({ now: new Date("2026-10-01T15:00:00Z") });
  await priors.importFile(join(SAMPLES, "agents/memory-06.md"));
  for (const [name, symbol] of Object.entries({ a: "NVDA", b: "SPY" })) {
    await priors.importFile(join(SAMPLES, `prices/yahoo-${name}.csv`), undefined, {
      Symbol: symbol,
      Currency: "USD",
    });
  }
  await priors.go("Decisions");
  await expect(priors.main).toContainText("+3.1% against the index in 1 week");
  await priors.follow("Add to NVDA");
  await priors.main.getByText("How it was measured").click();
  await expect(priors.section("Reported by the agent")).toContainText("+1.20%");
  expect((await priors.rows("Outcomes"))[0]).toMatch(
    /^1 weekMay 13, 2024 to May 20, 2024 \| \+3\.09% \| Right \| \+4\.85%/,
  );
});

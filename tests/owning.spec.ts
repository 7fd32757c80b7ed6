// What is owned, worked out from transactions, and the reason for each holding and trade.

import { AxeBuilder } from "@axe-core/playwright";
import { daysOn, expect, test, type Priors } from "./support/priors.js";

function transactions(...rows: string[]): string {
  return ["Date,Action,Symbol,Name,Quantity,Price,Fee,Amount,Currency", ...rows].join("\n");
}

const HISTORY = transactions(
  "2025-01-02,Deposit,,,,,,10000,USD",
  "2025-01-03,Buy,KO,Coca-Cola,100,50,10,-5010,USD",
  "2025-02-03,Buy,KO,Coca-Cola,50,56,10,-2810,USD",
  "2025-03-03,Buy,XYL,Xylem,10,100,0,-1000,USD",
  "2025-04-01,Sell,XYL,Xylem,10,90,0,900,USD",
  "2025-06-02,Sell,KO,Coca-Cola,60,60,10,3590,USD",
  "2025-07-01,Dividend,KO,Coca-Cola,,,,45,USD",
);

async function expectAccessible(priors: Priors): Promise<void> {
  const { violations } = await new AxeBuilder({ page: priors.page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`)).toEqual([]);
  expect(await priors.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
}

test("one file and no prices give values and gains on a phone", async ({ priors }) => {
  await priors.importFile("history.csv", HISTORY, { Account: "Main" });
  await priors.page.setViewportSize({ width: 360, height: 800 });
  await expect(priors.figure("Whole portfolio")).toContainText(
    "$11,115.001 holding, with +$708 on its cost. Sales have realised +$362, and income has added +$45.",
  );
  expect(await priors.rows("Holdings")).toEqual([
    "Coca-Cola KO90 at $60.00 on Jun 2, 2025 | 48.6% | $5,400 | +$708+15.1% | Say why | ",
    "Cash | 51.4% | $5,715 |  |  | ",
  ]);
  await priors.main.getByText("Past holdings").click();
  await expect(priors.figure("Past holdings")).toContainText(/Xylem.*−\$100\.00/);
  await expectAccessible(priors);

  await priors.follow("Coca-Cola");
  await expect(priors.main).toContainText("KO · 90 shares at $52.13 on average");
  await expect(priors.figure("Position")).toContainText("Sales have realised +$462,");
  expect(await priors.rows("Transactions")).toHaveLength(4);
  await priors.press("No thesis needed");
  await expectAccessible(priors);
  await priors.visit("portfolio");
  await expect(priors.figure("Holdings")).toContainText("No thesis needed");

  await priors.follow("Performance");
  await expect(priors.figure("Gain")).toContainText("+$1,115.00");
  await expect(priors.figure("Money-weighted return")).toContainText("% a year");
  await priors.follow("Activity");
  await expectAccessible(priors);
  await priors.go("Today");
  await expect(priors.figure("Whole portfolio")).toContainText("$11,115");
  await expect(priors.main).not.toContainText(/You (bought|sold)/);
});

test("a value is set against the price, warns outside its range, and is kept", async ({
  priors,
}) => {
  const bought = transactions("2026-03-05,Buy,ETN,Eaton,70,372,0,-26040,USD");
  await priors.importFile("history.csv", bought, { Account: "Main" });
  await priors.follow("Eaton");
  await priors.press("Value it");
  await priors.fill({ "Value of one share": "430", "Bear value": "290", "Bull value": "555" });
  await expect(priors.dialog).toContainText("you expect $426.25, 14.6% above the price of $372.00");
  await priors.submit("Save valuation", { "Why?": "The backlog converts" });
  await expect(priors.figure("My value")).toContainText("$426.25 +14.6%");

  await priors.press("Value it again");
  const lower = { "Value of one share": "320", "Bull value": "350", "Why?": "Orders slowed" };
  await priors.submit("Save valuation", lower);
  await expect(priors.main).toContainText("the price is above your bull value of $350.00");
  await expect(priors.section("What I think it is worth")).toContainText("You cut it once.");
  await priors.go("Portfolio");
  await expect(priors.figure("Holdings")).toContainText("−14.0%Above my bull value");
  await priors.go("Today");
  await expect(priors.main).toContainText("above your bull value");

  await priors.visit("symbols/ETN");
  await priors.section("What I think it is worth").getByRole("link", { name: "Mar 6" }).click();
  await priors.press("Edit");
  await priors.submit("Save changes", { "Bull value": "380" });
  await priors.go("Today");
  await expect(priors.main).not.toContainText("above your bull value");
});

test("a statement that differs holds, and a missing rate blanks nothing", async ({ priors }) => {
  await priors.importFile("history.csv", HISTORY, { Account: "Main" });
  const statement = (row: string) => `As of,Symbol,Quantity,Price,Currency\n2026-03-05,${row}`;
  await priors.importFile("main.csv", statement("KO,102,70,USD"), { Account: "Main" });
  await expect(priors.main).toContainText("Your statement has 12 more KO than your trades explain");
  await priors.importFile("depot.csv", statement("SAP,10,200,EUR"), { Account: "Depot" });
  await expect(priors.figure("Whole portfolio")).toContainText(/€2,000\.00 \+ \$/);
  await expect(priors.figure("Holdings")).toContainText("$7,140");
  await expect(priors.figure("Holdings")).toContainText("100% of your EUR");
  await priors.press("Missing prices");
  await expect(priors.dialog).toBeVisible();
});

test("a typed trade takes its account's currency, and another is questioned", async ({
  priors,
}) => {
  await priors.importFile("history.csv", HISTORY, { Account: "Main" });
  const euros = transactions("2025-02-03,Buy,SAP,SAP,5,200,0,-1000,EUR");
  await priors.importFile("depot.csv", euros, { Account: "Depot" });
  await priors.visit("portfolio/transactions");
  await priors.press("Type a transaction");
  const currency = priors.dialog.getByLabel("Currency");
  await expect(currency).toHaveValue("USD");
  await priors.fill({ Symbol: "SAP", Account: "Depot" }, priors.dialog);
  await expect(currency).toHaveValue("EUR");
  await priors.fill({ Price: "20000" }, priors.dialog);
  await expect(priors.dialog).toContainText("Its last price was €200.00.");
  await priors.fill({ Price: "210" }, priors.dialog);
  await expect(priors.dialog).not.toContainText("Its last price");
  await priors.fill({ Currency: "CHF" }, priors.dialog);
  await expect(priors.dialog).toContainText("Its last price was €200.00.");
  await priors.fill({ Account: "Main" }, priors.dialog);
  await expect(priors.dialog).not.toContainText("Its last price");
  await expect(currency).toHaveValue("CHF");
});

test("pages are drawn again after a large import, and after the next write", async ({ priors }) => {
  const row = (n: number) => `2025-03-03,Buy,KO,Coca-Cola,${String(n)},50,0,${String(-50 * n)},USD`;
  const rows = Array.from({ length: 5100 }, (_, n) => row(n + 1));
  await priors.importFile("many.csv", transactions(...rows), { Account: "Main" });
  await priors.go("Today");
  await expect(priors.figure("Whole portfolio")).toContainText("$650,377,500");
  await priors.jot("That is a lot of cola");
  await expect(priors.main).toContainText("That is a lot of cola");
});

test("a trade is typed, explained, corrected and withdrawn", async ({ priors }) => {
  await priors.go("Portfolio");
  await priors.press("Type a transaction");
  await priors.submit("Save transaction", {
    Symbol: "ko",
    Quantity: "100",
    Price: "50",
    Fee: "10",
  });
  await priors.go("Decisions");
  await expect(priors.section("Trades with no reason")).toContainText("100 at $50.00 on Mar 6");
  await priors.press("Say why");
  await priors.submit("Record decision", { "Why?": "Cheaper than water" });
  await expect(priors.section("Trades with no reason")).toBeHidden();

  await priors.visit("portfolio/transactions");
  await priors.follow("Bought KO");
  await priors.press("Edit");
  await priors.submit("Save changes", { Quantity: "10" });
  await priors.visit("portfolio/transactions");
  await expect
    .poll(() => priors.rows("Transactions"))
    .toEqual([
      "Bought KO10 at $50.00 | Mar 6, 2026 | −$510.00 | Cheaper than waterWritten afterwards",
    ]);
  await priors.follow("Bought KO");
  await priors.press("Withdraw");
  await priors.go("Portfolio");
  await expect(priors.main).toContainText("Import your broker's transactions or a statement");
});

test("a savings plan has an exact return, is routine in one tap, and fills two pages", async ({
  priors,
}) => {
  await priors.jot("The journal begins");
  await priors.returnAt(daysOn(70));
  const instalments = Array.from({ length: 60 }, (_, n) => {
    const day = daysOn(n + 1)
      .toISOString()
      .slice(0, 10);
    return `${day},Buy,VT,World fund,1,100,0,-100,USD`;
  });
  await priors.importFile("plan.csv", transactions(...instalments), { Account: "Main" });
  const flat = Array<number>(53).fill(100);
  await priors.importCloses("VT", [...flat, 110]);
  await priors.importCloses("SPY", [...flat, 104]);
  await priors.visit("portfolio/performance");
  await expect(priors.main).toContainText(
    "Since Mar 7 your return is +10.0%, against +4.0% for the index (SPY).",
  );
  await expect(priors.main).toContainText("This is the return of the holdings alone");
  await priors.go("Decisions");
  await priors.main.getByRole("button", { name: "It is a savings plan" }).first().click();
  await expect(priors.section("Trades with no reason")).toBeHidden();

  await priors.visit("portfolio/transactions");
  await priors.follow("Older");
  await expect(priors.main).toContainText("51 to 60 of 60");
  await expect(priors.main.getByRole("link", { name: "Savings plan" })).toHaveCount(10);
});

test("a long history shows whole, and says what it leaves out", async ({ priors }) => {
  const rows = transactions(
    "2018-01-02,Sell,XYL,Xylem,10,90,0,900,USD",
    "2018-02-01,Buy,KO,Coca-Cola,100,40,0,-4000,USD",
    "2019-02-01,Sell,KO,Coca-Cola,50,60,0,3000,USD",
    "2019-03-01,Buy,XYL,Xylem,1,90,0,-90,USD",
  );
  const preview = await priors.offer("history.csv", rows);
  await expect(preview).toContainText("You hold at least 1 position.");
  await priors.accept(preview);
  await priors.follow("Performance");
  await expect(priors.main).toContainText("Since Jan 2, 2018 your gain is +$2,000.");
  await priors.main.getByLabel("Period").selectOption("The last 2 years");
  await expect(priors.main).toContainText("there is no one figure for the gain");
  const closes = [
    "Date,Symbol,Close,Currency",
    "2024-03-06,KO,60,USD",
    "2024-03-06,XYL,90,USD",
    "2026-03-05,KO,70,USD",
    "2026-03-05,XYL,100,USD",
  ];
  await priors.importFile("closes.csv", closes.join("\n"));
  await priors.go("Portfolio");
  await priors.follow("Performance");
  await priors.main.getByLabel("Period").selectOption("The last 2 years");
  await expect(priors.figure("Gain")).toContainText("+$510.00");
  await expect(priors.figure("Gain")).toContainText("$3,090.00 that you started with or put in");
});

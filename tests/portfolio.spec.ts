// From a broker's files to returns, look-through and tripwires.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { SAMPLES, START, expect, fixture, test, type Priors } from "./support/priors.js";

function holdings(date: string, ...rows: string[]): string {
  const dated = rows.map((row) => `${date},${row},USD`);
  return ["As of,Symbol,Quantity,Price,Currency", ...dated].join("\n");
}

async function importFidelity(priors: Priors): Promise<void> {
  await priors.importFile(fixture("fidelity-resaved.csv"), undefined, {
    "Date of these positions": "2026-01-16",
  });
  await priors.importFile(fixture("fidelity.csv"));
}

const ownFunds = {
  funds: ["VTI", "GROW"],
  files: [fixture("broad-fund.csv"), fixture("growth-fund.xlsx")],
  now: START,
  overlap: "55%",
  on: ["Mar 2", "2026-03-02"],
} as const;

const sampleFunds = {
  funds: ["SPY", "QQQ"],
  files: [join(SAMPLES, "funds/spdr-a.xlsx"), join(SAMPLES, "funds/invesco-a.csv")],
  now: new Date("2025-10-02T15:00:00Z"),
  overlap: "51.4%",
  on: ["Sep 30", "2025-09-30"],
} as const;

for (const { funds, files, now, overlap, on } of [ownFunds, sampleFunds]) {
  test(`"overlap above 50%" trips when ${funds.join(" and ")} arrive`, async ({ profile }) => {
    test.skip(!existsSync(files[0]), "the samples are not there");
    const priors = await profile({ now });
    const measure = `The overlap of ${funds.join(" and ")}`;
    await priors.writeThesis("Two funds", "They hold different things");
    const bull = await priors.addCase("bull", "They diversify each other");
    await priors.watchOverlap(funds[0], funds[1], bull);
    await expect(bull).toContainText("Unknown");

    for (const file of files) {
      await priors.importFile(file);
    }
    await expect(priors.section("Overlap between funds").getByRole("button")).toHaveText([
      overlap,
      overlap,
    ]);
    await priors.go("Today");
    const need = priors.main.locator(".row", { hasText: `${measure} is above 50%` });
    await expect(need).toContainText(`It was ${overlap} on ${on[0]}.`);

    await priors.press("Resolve", need);
    await expect(priors.dialog.getByRole("radio", { name: "Invalidated" })).toBeChecked();
    await priors.submit("Resolve");
    await expect(need).toBeHidden();
    await priors.openThesis("Two funds");
    await expect(priors.main).toContainText(`${measure} was ${overlap} on ${on[1]}.`);
  });
}

async function openStatements(priors: Priors): Promise<void> {
  await priors.go("Portfolio");
  await priors.follow("Statements");
}

test("transactions give the return between statements, and never count twice", async ({
  priors,
}) => {
  await importFidelity(priors);
  await expect(priors.figure("Return")).toContainText("Not known");

  const preview = await priors.offer(fixture("fidelity-activity.csv"));
  await priors.press("Import transactions", preview);
  await expect(preview.getByRole("alert")).toContainText('Say what "RECEIVED FROM YOU');
  await preview.getByLabel("RECEIVED FROM YOU").selectOption("Shares in");
  await priors.accept(preview);
  await openStatements(priors);

  await expect(priors.figure("Gain")).toContainText("−$5,414.60");
  await expect(priors.figure("Return")).toContainText("−5.28%");
  await expect(priors.figure("Return")).toContainText("An approximation");
  await priors.press("Show the arithmetic");
  await expect(priors.dialog.getByRole("row", { name: /^Average capital/ })).toContainText(
    "$102,475.00",
  );
  await priors.page.keyboard.press("Escape");
  await expect(await priors.offer(fixture("fidelity-activity.csv"))).toContainText(
    "Nothing is new",
  );
});

test("a wording's kind is changed by importing its file again", async ({ priors }) => {
  await importFidelity(priors);
  for (const [kind, gain] of Object.entries({
    "Shares in": "−$5,414.60",
    "Changes nothing": "−$4,714.60",
  })) {
    const preview = await priors.offer(fixture("fidelity-activity.csv"));
    await preview.getByLabel("RECEIVED FROM YOU").selectOption(kind);
    await priors.accept(preview);
    await openStatements(priors);
    await expect(priors.figure("Gain")).toContainText(gain);
  }
});

test("a file that lists every flow does not double one that was typed a day out", async ({
  priors,
}) => {
  await priors.importFile("before.csv", holdings("2026-01-05", "KO,100,100"));
  await priors.importFile("after.csv", holdings("2026-03-05", "KO,110,105"));
  await priors.press("Add deposits and withdrawals");
  await priors.submit("These are all of them", {
    "Date 1": "2026-02-19",
    "Amount 1 in USD": "1000",
  });
  await priors.importFile(
    "activity.csv",
    "Date,Action,Amount,Currency\n2026-02-20,Deposit,1000,USD",
    { "It covers deposits from": "2026-01-05", Until: "2026-03-05" },
  );
  await expect(priors.figure("Gain")).toContainText("+$550.00");
});

test("an exposure tripwire knows a company by any spelling of its ticker", async ({ priors }) => {
  await priors.importFile(fixture("fidelity.csv"));
  await priors.importFile(fixture("broad-fund.csv"));
  await priors.writeThesis("Spread", "No company matters much");
  await priors.press("Set a sell condition");
  await priors.dialog.getByLabel("Watch").selectOption("Exposure to a company, through funds");
  await priors.submit("Set condition", { Symbol: "BRK.B", "Threshold, in %": "10" });
  await expect(priors.main.locator(".row", { hasText: "is above 10%" })).toContainText(
    /Met\..*14\.4% on Mar 5/,
  );
});

test("performance stands beside the benchmark, and beside having bought it", async ({ priors }) => {
  await priors.importFile("first.csv", holdings("2025-03-05", "KO,100,100"));
  await priors.importFile("second.csv", holdings("2025-09-05", "KO,120,100"));
  await priors.importFile("third.csv", holdings("2026-03-05", "KO,120,110"));
  await priors.importFile(
    "activity.csv",
    "Date,Action,Amount,Currency\n2025-09-05,Deposit,1000,USD",
    {
      "It covers deposits from": "2025-03-05",
      Until: "2026-03-05",
    },
  );
  await priors.follow("Performance");
  await expect(priors.figure("Time-weighted return")).toContainText("+21.00%");
  await expect(priors.figure("Money-weighted return")).toContainText("+21.01% a year");
  await expect(priors.figure("Gain")).toContainText("+$2,200.00");
  await expect(priors.main).toContainText("It takes closes of SPY");
  await priors.press("Change the index");
  await priors.submit("Save", { "Index to compare with": "VT" });

  await priors.importFile(
    "index.csv",
    "Date,Adj Close\n2025-03-05,100\n2025-09-05,125\n2026-03-05,110",
    { Symbol: "VT", Currency: "USD" },
  );
  await priors.go("Portfolio");
  await priors.follow("Performance");
  await expect(priors.figure("Time-weighted return")).toContainText("VT: +10.00%");
  await expect(priors.figure("Money-weighted return")).toContainText("VT: +8.39% a year");
  await expect(priors.figure("Gain")).toContainText("In VT it would be $11,880.00");
});

test("what the columns of an unfamiliar table mean is asked once", async ({ priors }) => {
  const first = await priors.offer("salkku.csv", "Tunnus;Kappaleet;Hinta\nNOKIA;100;4,50");
  await priors.press("Say what the columns mean", first);
  for (const [column, meaning] of Object.entries({
    Tunnus: "Symbol",
    Kappaleet: "Quantity held",
    Hinta: "Price or close",
  })) {
    await first.getByLabel(column).selectOption(meaning);
  }
  await priors.press("Read it this way", first);
  await priors.fill({ "Date of these positions": "2026-02-27", Currency: "EUR" }, first);
  await priors.accept(first);

  await priors.page.reload();
  await priors.importFile("uusi.csv", "Tunnus;Kappaleet;Hinta\nNOKIA;100;5,25", {
    "Date of these positions": "2026-03-05",
  });
  await expect(priors.figure("Change in value")).toContainText("+€75.00");
});

test("a possible split is qualified until it is recorded", async ({ priors }) => {
  await priors.importFile("before.csv", holdings("2026-02-02", "XYL,10,400"));
  await priors.importFile("after.csv", holdings("2026-03-05", "XYL,40,102"));
  await expect(priors.main).toContainText("Possible split");
  await priors.press("Record the split");
  await expect(priors.dialog.getByLabel("New shares", { exact: true })).toHaveValue("4");
  await priors.submit("Record split");
  await expect(priors.main).not.toContainText("Possible split");
  expect(await priors.rows("Changes by position")).toEqual([
    "XYL | +$80.00 | 0.00 pt | 0 | +2.00%",
  ]);
});

test("two symbols that are linked compare as one holding", async ({ priors }) => {
  await priors.importFile("before.csv", holdings("2026-02-02", "OLD,10,50"));
  await priors.importFile("after.csv", holdings("2026-03-05", "NEWCO,10,55"));
  await expect(priors.section("What changed")).toContainText("Gone");
  await priors.follow("OLD");
  await priors.main.getByText("Details", { exact: true }).click();
  await priors.press("Link, rename or describe");
  await priors.submit("Save", { "It is the same as": "NEWCO" });
  await expect(priors.main).toContainText("Also called OLD");
  await openStatements(priors);
  await expect
    .poll(() => priors.rows("Changes by position"))
    .toEqual(["NEWCO | +$50.00 | 0.00 pt | 0 | +10.00%"]);
});

test("no exported cell can be read as a formula, and a statement reads back", async ({
  priors,
}) => {
  const file = (date: string, price: number) =>
    [
      "As of,Symbol,Name,Quantity,Price,Currency",
      `${date},KO,=1+1,10,${String(price)},USD`,
      `${date},PEP,"Pepsi;@SUM(A1)",10,50,USD`,
      `${date},XYL,-2+3,10,50,USD`,
    ].join("\n");
  await priors.importFile("before.csv", file("2026-02-02", 70), { Account: "+Main" });
  await priors.importFile("after.csv", file("2026-03-05", 60));
  await priors.press("There were none");
  await expect(priors.figure("Return")).toContainText("−5.88%");
  const csv = async (title: string) =>
    (await priors.download("Download CSV", priors.section(title))).toString();
  const [snapshot, changes] = [await csv("Statement of Mar 5"), await csv("What changed")];
  await priors.follow("Performance");
  const performance = (await priors.download("Download CSV")).toString();
  await priors.follow("Exposure");
  const exposure = await csv("What you own, through your funds");

  expect(snapshot).toContain("'+Main,2026-03-05,KO,'=1+1,,,,10,60,USD,600,");
  expect(changes).toContain("Account,Change in value,-100,comparable");
  const cells = [snapshot, changes, performance, exposure].flatMap((text) =>
    text.split(/[,;\t\r\n]/),
  );
  expect(cells.filter((cell) => /^["\s]*[=+@-]/.test(cell) && Number.isNaN(Number(cell)))).toEqual(
    [],
  );
  const again = await priors.offer("again.csv", snapshot);
  await expect(again).toContainText("$1,600.00 with cash");
  await expect(again.getByLabel("Account", { exact: true })).toHaveValue("+Main");
});

test("several files at once each get a preview, and join up", async ({ priors }) => {
  const names = ["fidelity.csv", "broad-fund.csv", "growth-fund.xlsx"];
  await priors.go("Import");
  await priors.page.getByLabel("Choose files").setInputFiles(names.map(fixture));
  const preview = (name: string) => priors.main.getByRole("region", { name, exact: true });
  await expect(preview("fidelity.csv")).toContainText(
    "3 positions from Fidelity, as of Mar 5, 2026.$96,785.40 with cash.",
  );
  await expect(preview("broad-fund.csv")).toContainText("4 holdings of VTI, as of Feb 27, 2026");
  await expect(preview("growth-fund.xlsx")).toContainText("3 holdings of GROW, as of Mar 2, 2026");
  for (const name of names) {
    await priors.accept(preview(name));
  }
  await expect(priors.main.getByRole("row", { name: /^COCA-COLA/ })).toHaveText(
    "COCA-COLA CO KO22.2% directly, 12% in VTI34.2%",
  );
});

test("twenty years of daily closes import whole", async ({ priors }) => {
  const days = Array.from({ length: 7305 }, (_, n) => new Date(Date.UTC(2006, 2, 6 + n)));
  const rows = days
    .filter((day) => day.getUTCDay() % 6 !== 0)
    .map((day, n) => `${day.toISOString().slice(0, 10)},${(50 + n / 100).toFixed(2)}`);
  const preview = await priors.offer("closes.csv", ["Date,Close", ...rows].join("\n"));
  await expect(preview).toContainText("5,219 daily closes, Mar 6, 2006 to Mar 5, 2026");
  await priors.fill({ Symbol: "KO", Currency: "USD" }, preview);
  await priors.accept(preview);
  await expect(priors.section("Price")).toContainText("$102.18 on Mar 5.");
});

test("closes that share no day say so, and so does the file that joins them", async ({
  priors,
}) => {
  const file = (...rows: string[]) => ["Date,Symbol,Close,Currency", ...rows].join("\n");
  await priors.importFile("a.csv", file("2026-02-12,PWR,100,USD", "2026-02-13,PWR,101,USD"));
  const later = await priors.offer(
    "b.csv",
    file("2026-02-16,PWR,102,USD", "2026-02-17,PWR,103,USD"),
  );
  await expect(later).toContainText("They share no day with the prices of PWR");
  await priors.accept(later);
  const bridge = await priors.offer(
    "c.csv",
    file("2026-02-13,PWR,101,USD", "2026-02-16,PWR,102,USD"),
  );
  await expect(bridge).toContainText("They join up the prices of PWR");
  await expect(bridge).not.toContainText("Nothing is new");
  await priors.accept(bridge);
  await expect(priors.toast).toContainText("Imported c.csv");
});

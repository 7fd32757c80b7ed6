// The second import: which account a file goes to, what Undo leaves, and what a preview keeps.

import { expect, fixture, test } from "./support/priors.js";

function holdings(account: string, date: string, row: string): string {
  return `Account,As of,Symbol,Quantity,Price,Currency\n${account},${date},${row},USD`;
}

test("a file goes to the account that it was given, and another broker's does not", async ({
  priors,
}) => {
  await priors.importFile(fixture("fidelity.csv"), undefined, { Account: "Fidelity" });
  const again = await priors.offer(fixture("fidelity.csv"));
  await expect(again).toContainText("Nothing is new");
  await priors.press("Cancel", again);
  const next = await priors.offer(fixture("fidelity-resaved.csv"));
  await expect(next.getByLabel("Account", { exact: true })).toHaveValue("Fidelity");

  const rupees = await priors.offer("kite.csv", "Instrument,Qty.,LTP,Cur. val\nBEL,6,400,2400");
  await expect(rupees.getByLabel("Account", { exact: true })).toHaveValue("Account 2");
  await expect(rupees.getByLabel("Currency", { exact: true })).not.toHaveValue("USD");
});

test("a preview keeps its answers through a reload", async ({ priors }) => {
  const first = await priors.offer(fixture("transactions.csv"));
  await priors.fill({ Account: "Joint" }, first);
  await first.getByLabel("Odd lot").selectOption("Interest");
  await priors.page.reload();
  const reminder = priors.main.getByText("reloaded before you imported transactions.csv");
  await expect(reminder).toBeVisible();

  const second = await priors.offer(fixture("transactions.csv"));
  await expect(reminder).toBeHidden();
  await expect(second.getByLabel("Account", { exact: true })).toHaveValue("Joint");
  await expect(second.getByLabel("Odd lot")).toHaveValue("interest");
});

test("a split account is merged and parted, and an overlapped file is undone", async ({
  priors,
}) => {
  await priors.importFile("a.csv", holdings("Old 1", "2026-01-05", "KO,100,100"));
  await priors.importFile("b.csv", holdings("New 2", "2026-03-05", "KO,110,105"));
  await expect(priors.figure("Whole portfolio")).toContainText("$21,550.00");
  await priors.press("Merge accounts");
  await priors.dialog.getByLabel("Merge", { exact: true }).selectOption("Old 1");
  await priors.submit("Merge");
  await expect(priors.figure("Whole portfolio")).toContainText("$11,550.00");

  const deposit = "Date,Action,Amount,Currency\n2026-01-20,Deposit,600,USD";
  const from = { "It covers deposits from": "2026-01-05" };
  await priors.importFile("january.csv", deposit, from);
  await priors.importFile("both.csv", `${deposit}\n2026-03-05,Deposit,400,USD`, from);
  await priors.go("Import");
  await priors.press("Undo this import", priors.main.locator(".row", { hasText: "january.csv" }));
  await expect(priors.toast).toContainText("Undone");
  await priors.go("Portfolio");
  await priors.follow("Statements");
  await expect(priors.figure("Gain")).toContainText("+$550.00");

  await priors.press("Part them");
  await expect(priors.figure("Whole portfolio")).toContainText("$21,550.00");
});

test("an OFX statement brings its positions and its transactions with one button", async ({
  priors,
}) => {
  const ofx = `<OFX><INVSTMTMSGSRSV1><INVSTMTTRNRS><INVSTMTRS><DTASOF>20260227<CURDEF>USD
    <INVACCTFROM><BROKERID>example.com<ACCTID>A1</INVACCTFROM>
    <INVTRANLIST><DTSTART>20260101<DTEND>20260227
    <BUYSTOCK><INVBUY><INVTRAN><FITID>1<DTTRADE>20260105</INVTRAN>
    <SECID><UNIQUEID>191216100<UNIQUEIDTYPE>CUSIP</SECID>
    <UNITS>10<UNITPRICE>60<TOTAL>-600</INVBUY><BUYTYPE>BUY</BUYSTOCK></INVTRANLIST>
    <INVPOSLIST><POSSTOCK><INVPOS><SECID><UNIQUEID>191216100<UNIQUEIDTYPE>CUSIP</SECID>
    <POSTYPE>LONG<UNITS>10<UNITPRICE>70<MKTVAL>700</INVPOS></POSSTOCK></INVPOSLIST>
    </INVSTMTRS></INVSTMTTRNRS></INVSTMTMSGSRSV1></OFX>`;
  const preview = await priors.offer("statement.ofx", ofx);
  await expect(preview).toContainText("1 trade, on Jan 5, 2026");
  await expect(preview.getByLabel("Account", { exact: true })).toHaveCount(1);
  await expect(preview).not.toContainText("columns");
  await priors.accept(preview);
  await expect(priors.main.getByRole("row", { name: /191216100/ })).toContainText("+$100");
});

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
  const first = await priors.offer(fixture("fidelity-activity.csv"));
  await priors.fill({ Account: "Joint", "It lists every flow from": "2026-01-02" }, first);
  await first.getByLabel("It stayed inside").check();
  await priors.page.reload();

  const second = await priors.offer(fixture("fidelity-activity.csv"));
  await expect(second.getByLabel("Account", { exact: true })).toHaveValue("Joint");
  await expect(second.getByLabel("It lists every flow from")).toHaveValue("2026-01-02");
  await expect(second.getByLabel("It stayed inside")).toBeChecked();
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
  const from = { "It lists every flow from": "2026-01-05" };
  await priors.importFile("january.csv", deposit, from);
  await priors.importFile("both.csv", `${deposit}\n2026-03-05,Deposit,400,USD`, from);
  await priors.go("Import");
  await priors.press("Undo this import", priors.main.locator(".row", { hasText: "january.csv" }));
  await expect(priors.toast).toContainText("Undone");
  await priors.go("Portfolio");
  await expect(priors.figure("Gain")).toContainText("+$550.00");

  await priors.press("Part them");
  await expect(priors.figure("Whole portfolio")).toContainText("$21,550.00");
});

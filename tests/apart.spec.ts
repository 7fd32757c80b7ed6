// What two devices or tabs wrote apart is all there once they meet.

import { expect, Priors, test } from "./support/priors.js";

const MINE = "Yes, it is my journal";

test("a case resolved and a thesis closed on two devices keep the words of both", async ({
  priors,
  profile,
}) => {
  await priors.writeThesis("Grid", "Why", { "What would make you sell?": "Orders fall" });
  const phone = await profile();
  await phone.importBundle(await priors.backUp(), MINE);
  for (const [device, where] of [
    [priors, "laptop"],
    [phone, "phone"],
  ] as const) {
    await device.openThesis("Grid");
    await device.press("Resolve");
    await device.dialog.getByRole("radio", { name: "Confirmed" }).check();
    await device.submit("Resolve", { "What happened?": `Seen on the ${where}` });
    await device.press("Close thesis");
    await device.dialog.getByLabel("I changed my mind").check();
    await device.submit("Close thesis", { Lesson: `Learned on the ${where}` });
  }
  await priors.importBundle(await phone.backUp(), MINE);
  await priors.visit("timeline");
  await priors.follow("Grid");
  for (const where of ["laptop", "phone"]) {
    await expect(priors.main.getByRole("article")).toContainText(`Seen on the ${where}`);
    await expect(priors.main).toContainText(`Lesson: Learned on the ${where}`);
  }
});

test("Reviews names a thesis in conflict, and still counts those that need an answer", async ({
  priors,
  profile,
}) => {
  await priors.writeThesis("Water", "Why");
  await priors.openStanding();
  await priors.press("Assess");
  await priors.dialog.getByLabel("Inconclusive").check();
  await priors.submit("Save assessment", { "Your reasons": "Too early" });
  await priors.writeThesis("Grid", "First");
  const phone = await profile();
  await phone.importBundle(await priors.backUp(), MINE);
  await priors.openThesis("Grid");
  await priors.correct("On the laptop");
  await phone.openThesis("Grid");
  await phone.correct("On the phone");
  await priors.importBundle(await phone.backUp(), MINE);
  await priors.go("Reviews");
  await expect(priors.main.locator(".lead")).toContainText(
    "A thesis that was edited in two places is left out until you settle the conflict in the " +
      "inbox. One other needs an answer.",
  );
  await priors.go("Today");
  await expect(priors.main.getByRole("row", { name: /Grid/ })).toContainText("In conflict");
});

test("a symbol that arrives does not take the place of one that is being scored", async ({
  priors,
}) => {
  await priors.writeThesis("Water", "Why", { Symbols: "XYL" });
  await priors.visit("reviews");
  await priors.follow(/^Full review/);
  await priors.follow("Scores");
  await priors.fill({ Rationale: "Half written" });
  const other = new Priors(await priors.page.context().newPage());
  await other.page.goto(priors.page.url());
  await other.writeThesis("Utilities", "Why", { Symbols: "AWK" });
  await expect(priors.section("XYL · 2 of 2").getByLabel("Rationale")).toHaveValue("Half written");
});

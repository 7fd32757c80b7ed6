import { Priors, expect, fixture, test } from "./support/priors.js";

const GRID = "Power demand outruns the grid";

test("the demo never mixes with the user's journal", async ({ priors }) => {
  await priors.writeThesis("My own", "Why");
  await priors.go("Settings");
  await priors.follow("Explore the demo");
  await priors.writeThesis("Tried in the demo", "Why");
  await priors.go("Theses");
  await expect(priors.main).toContainText(GRID);
  await expect(priors.main).not.toContainText("My own");
  await priors.go("Settings");
  await priors.press("Export journal");
  await expect(priors.toast).toContainText("Nothing was exported");

  await priors.page.getByRole("link", { name: "Leave the demo" }).click();
  await priors.go("Theses");
  await expect(priors.main.locator("a.thesis")).toHaveText(["My own"]);
});

test("the timeline filters by thesis, author and state, and Back undoes a filter", async ({
  profile,
}) => {
  const priors = await profile({ query: "?demo#/timeline" });
  const rows = priors.main.locator(".what");
  await expect(priors.main).toContainText(/50 of \d+/);
  await priors.page.getByRole("combobox", { name: "Author" }).selectOption("Research agent");
  await expect(rows).toHaveCount(24);
  await priors.page.getByRole("combobox", { name: "State" }).selectOption("Replaced");
  await expect(rows).toHaveText([
    "The survey is public by 14:00",
    "Quarterly review",
    "Two funds are enough diversification",
  ]);
  await priors.page.goBack();
  await priors.page.getByRole("combobox", { name: "Thesis" }).selectOption(GRID);
  await expect(rows).toHaveText(["Confirmed: The latest survey says 112 weeks.", GRID]);
});

test("Today opens with what is owned, three things to do, and Jot under the thumb", async ({
  priors,
}) => {
  const { page } = priors;
  await priors.accept(await priors.offer(fixture("fidelity.csv")));
  await priors.writeThesis("Water", "Pipes are old", { Symbols: "XYL" });
  await priors.writeThesis("Grid", "Demand is rising");
  await page.setViewportSize({ width: 360, height: 740 });
  await priors.go("Today");
  await expect(priors.figure("Whole portfolio")).toContainText("$96,785");
  await expect(priors.section("Why I own it").locator("tbody tr")).toHaveText([
    /^Water.*Untested.*13%/,
    /^Grid/,
    /^No reason written.*82%/,
  ]);
  const tasks = priors.section("This week").locator(".row");
  await expect(tasks).toHaveCount(3);
  await priors.press("1 more");
  await expect(tasks).toHaveCount(4);

  await priors.jot("From the phone");
  await priors.press("More");
  await priors.press("Search", priors.dialog);
  await page.getByRole("combobox").fill("value xylem");
  await page.keyboard.press("Enter");
  await expect(priors.dialog.getByRole("heading", { level: 2 })).toContainText(/xyl/i);
});

test("the content policy allows no inline script, and the app is installable", async ({
  profile,
}) => {
  const { page } = await profile();
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(
    installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito"),
  ).toEqual([]);
  const policy = await page
    .locator("meta[http-equiv=Content-Security-Policy]")
    .getAttribute("content");
  expect(policy).toMatch(/^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
});

test("a new version waits until the user asks for it", async ({ priors, site }) => {
  const { page } = priors;
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await priors.follow(/^Write a thesis/);
  await priors.fill({ Title: "Half typed" });
  site.rewrite((name, text) => (name === "sw.js" ? text + "// Another build." : text));
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await expect(page.getByText("A new version of Priors is ready.")).toBeVisible();
  await Promise.all([page.waitForEvent("load"), priors.press("Update")]);
  await expect(page.getByLabel("Title")).toHaveValue("Half typed");
  await expect(page.getByText("A new version of Priors is ready.")).toBeHidden();
});

test("an open panel stays open when another tab writes", async ({ priors }) => {
  await priors.importCloses("XYL", [90, 91, 92, 93]);
  await priors.visit("symbols/XYL");
  const summary = priors.main.getByText("As a table");
  await summary.click();
  await summary.blur();
  const other = new Priors(await priors.page.context().newPage());
  await other.page.goto(priors.page.url());
  await other.jot("$XYL is dear");
  await expect(priors.main).toContainText("is dear");
  await expect(priors.main.getByRole("cell", { name: "$93.00" })).toBeVisible();
});

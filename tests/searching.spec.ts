import { expect, test } from "./support/priors.js";

test("search ignores accents, takes a phrase and shows the words that matched", async ({
  priors,
}) => {
  const { page } = priors;
  const why = "Brands keep their prices. Above all, L’Oréal’s share of the market keeps rising.";
  await priors.writeThesis("Staples", why);
  await priors.jot("The market share of L'Oreal is flat");
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("l'oreal market share");
  await expect(page.getByRole("option")).toHaveCount(2);
  await page.getByRole("combobox").fill(`"l'oreal's share"`);
  await expect(page.getByRole("option")).toHaveCount(1);
  await expect(page.getByRole("option").locator("mark")).toHaveText("L’Oréal’s share");
});

test("a wide table in a narrative does not widen a phone's page", async ({ priors }) => {
  const { page } = priors;
  const row = (cell: string) => `|${Array<string>(12).fill(cell).join("|")}|`;
  await priors.writeThesis("Wide", [row("Quarter"), row("-"), row("1,234,567")].join("\n"));
  await page.setViewportSize({ width: 360, height: 700 });
  await expect(priors.main.getByRole("table")).toBeVisible();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
});

// The peer: the same records as Dexie rows, with a key and no other index.

import { join } from "node:path";
import type { BrowserContext, Page } from "@playwright/test";

/** The browser closes on a message of 100 MB. */
const ROWS_IN_A_MESSAGE = 10_000;

async function blank(context: BrowserContext, url: string): Promise<Page> {
  const page = await context.newPage();
  await page.route(`${url}dexie`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${url}dexie`);
  await page.addScriptTag({ path: join(process.cwd(), "node_modules/dexie/dist/dexie.min.js") });
  await page.evaluate(
    `window.db = new Dexie("peer"); db.version(1).stores({ records: "salt" }); db.open().then(() => {})`,
  );
  return page;
}

const timed = (call: string) => `(async () => {
  const start = performance.now();
  await db.records.${call};
  return performance.now() - start;
})()`;

export async function dexie(
  context: BrowserContext,
  url: string,
  records: object[],
): Promise<Record<string, number>> {
  const writer = await blank(context, url);
  await writer.evaluate("window.rows = []");
  for (let from = 0; from < records.length; from += ROWS_IN_A_MESSAGE) {
    const some = JSON.stringify(records.slice(from, from + ROWS_IN_A_MESSAGE));
    await writer.evaluate(`void rows.push(...JSON.parse(${JSON.stringify(some)}))`);
  }
  const dexie_write_ms = await writer.evaluate<number>(timed("bulkPut(rows)"));
  await writer.close();
  const reader = await blank(context, url);
  return { dexie_write_ms, dexie_read_ms: await reader.evaluate<number>(timed("toArray()")) };
}

// The peer: the same records as Dexie rows, with a key and no other index.

import { join } from "node:path";
import type { BrowserContext, Page } from "@playwright/test";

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
  await writer.route(`${url}rows`, (route) => route.fulfill({ json: records }));
  await writer.evaluate(
    `fetch("rows").then((reply) => reply.json()).then((rows) => { window.rows = rows; })`,
  );
  const dexie_write_ms = await writer.evaluate<number>(timed("bulkPut(rows)"));
  await writer.close();
  const reader = await blank(context, url);
  return { dexie_write_ms, dexie_read_ms: await reader.evaluate<number>(timed("toArray()")) };
}

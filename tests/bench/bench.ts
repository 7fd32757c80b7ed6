// Measures the release build beside Dexie. `cargo xtask bench` makes the journals and runs this.

import { mkdtemp, readFile, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { chromium, type BrowserContext, type Page } from "@playwright/test";
import { host } from "../support/site.js";
import { actions, settling, watchTasks } from "./actions.js";
import { dexie } from "./dexie.js";
import { watchMemory } from "./memory.js";
import { sync } from "./sync.js";
import { trades } from "./trades.js";

type Figures = Record<string, number>;

const ROUNDS = Number(process.env.PRIORS_ROUNDS ?? 5);
const TARGETS: Record<string, string> = {
  open_vs_dexie: ">= 3",
  import_vs_dexie: ">= 2",
  slowest_action_ms: "<= 100",
  longest_freeze_ms: "<= 200",
  growth_at_10x: "<= 12",
  memory_mb: "<= 250",
  import_memory_ratio: "<= 4",
  first_screen_kb: "<= 760",
  trades_vs_beancount: ">= 10",
};

/** A profile on disk, since a private window keeps IndexedDB in memory. */
async function inProfile<T>(
  measure: (context: BrowserContext) => Promise<T>,
  serviceWorkers: "allow" | "block" = "allow",
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "priors-bench-"));
  const context = await chromium.launchPersistentContext(folder, {
    serviceWorkers,
    executablePath: process.env.CHROMIUM,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
  context.setDefaultTimeout(300_000);
  try {
    return await measure(context);
  } finally {
    await context.close();
    await rm(folder, { recursive: true });
  }
}

async function timed(task: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

async function restore(page: Page, bundle: string): Promise<void> {
  await page.getByLabel("Choose files").setInputFiles(bundle);
  await page.getByLabel("Yes, it is my journal").dispatchEvent("click");
  await page.getByRole("button", { name: "Import file" }).dispatchEvent("click");
  await page.locator(".toast", { hasText: "Imported" }).waitFor();
}

async function importAndExport(page: Page, bundle: string): Promise<Figures> {
  await page.getByLabel("Choose files").waitFor({ state: "attached" });
  await page.evaluate(watchTasks);
  const risen = await watchMemory(page);
  const import_ms = await timed(() => restore(page, bundle));
  const import_peak_mb = risen() / 2 ** 20;
  const longest = () => page.evaluate<number>("Math.max(0, ...tasks.splice(0))");
  await page.waitForTimeout(5000);
  const import_freeze_ms = await longest();
  await page.evaluate("location.hash = '#/settings'");
  const button = page.getByRole("button", { name: "Export journal" });
  await button.waitFor();
  await longest();
  const export_ms = await timed(() =>
    Promise.all([page.waitForEvent("download"), button.dispatchEvent("click")]),
  );
  const export_freeze_ms = await longest();
  await page.locator("summary", { hasText: "Advanced" }).dispatchEvent("click");
  const check_ms = await timed(async () => {
    await page.locator("button", { hasText: "Check my journal" }).dispatchEvent("click");
    await page.getByLabel("Checking").waitFor();
    await page.getByLabel("Checking").waitFor({ state: "detached" });
  });
  return {
    import_ms,
    import_peak_mb,
    import_freeze_ms,
    export_ms,
    export_freeze_ms,
    check_ms,
  };
}

async function priors(context: BrowserContext, url: string, bundle: string): Promise<Figures> {
  const first = await context.newPage();
  await first.goto(`${url}#/import`);
  const transfer = await importAndExport(first, bundle);
  await first.close();

  const page = await context.newPage();
  await page.addInitScript(`${settling}
    ${watchTasks}
    window.final = settled(document);
    window.opened = new Promise((done) => new MutationObserver((_, observer) => {
      if (document.querySelector("main section")) { observer.disconnect(); drawn().then(done); }
    }).observe(document, { childList: true, subtree: true }));`);
  await page.goto(url);
  // From the start of the visit, so fetching and compiling the app count.
  const open_ms = await page.evaluate<number>("opened");
  const open_final_ms = await page.evaluate<number>("final");
  await page.waitForTimeout(3000);
  const open_freeze_ms = await page.evaluate<number>("Math.max(0, ...tasks)");
  const times = await actions(page);
  const session = await context.newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const wasm = await page.evaluate<number>("wasmMemory.buffer.byteLength");
  const opening = { open_ms, open_final_ms, open_freeze_ms };
  return { ...transfer, ...opening, ...times, memory_mb: (usedSize + wasm) / 2 ** 20 };
}

/** Every file that a journal's Today is drawn with, while the rest of the app is kept from arriving. */
async function firstScreen(context: BrowserContext, url: string, bundle: string): Promise<number> {
  const first = await context.newPage();
  await first.goto(`${url}#/import`);
  await restore(first, bundle);
  const page = await context.newPage();
  const addresses = new Set<string>();
  await page.route("**/split_later.wasm", () => undefined);
  page.on("response", (response) => addresses.add(response.url()));
  await page.goto(url);
  await page.locator("a.thesis").first().waitFor();
  const bodies = await Promise.all(
    [...addresses].map(async (address) => (await fetch(address)).arrayBuffer()),
  );
  return bodies.reduce((sum, body) => sum + brotliCompressSync(body).length, 0) / 1000;
}

function syncing(url: string, bundle: string): Promise<Figures> {
  return inProfile((first) =>
    inProfile(async (second) => {
      const [laptop, phone] = [await first.newPage(), await second.newPage()];
      await Promise.all([laptop.goto(`${url}#/import`), phone.goto(url)]);
      await restore(laptop, bundle);
      return sync(laptop, phone);
    }),
  );
}

function medians(rounds: Figures[]): Figures {
  const median = (key: string) =>
    rounds.map((round) => round[key] ?? NaN).sort((a, b) => a - b)[rounds.length >> 1] ?? NaN;
  return Object.fromEntries(
    Object.keys(rounds[0] ?? {}).map((key) => [key, Math.round(median(key))]),
  );
}

async function measure(url: string, bundle: string): Promise<Figures> {
  const { records } = JSON.parse(await readFile(bundle, "utf8")) as { records: object[] };
  const rounds: Figures[] = [];
  while (rounds.length < ROUNDS) {
    console.error(`${String(records.length)} records, round ${String(rounds.length + 1)}`);
    const ours = await inProfile(async (context) => {
      await context.addInitScript(`const { instantiateStreaming } = WebAssembly;
        WebAssembly.instantiateStreaming = async (...given) => {
          const made = await instantiateStreaming(...given);
          window.wasmMemory ??= made.instance.exports.memory;
          return made;
        };`);
      return priors(context, url, bundle);
    });
    rounds.push({
      records: records.length,
      bundle_mb: (await stat(bundle)).size / 2 ** 20,
      ...(await trades(records)),
      ...ours,
      ...(await inProfile((context) => dexie(context, url, records))),
    });
  }
  return { ...medians(rounds), ...(process.env.MINIO ? await syncing(url, bundle) : {}) };
}

const [smallBundle = "", largeBundle = "", shapesFile = "", format] = process.argv.slice(2);
const site = await host();
const [small, large] = [await measure(site.url, smallBundle), await measure(site.url, largeBundle)];
const shapes = JSON.parse(await readFile(shapesFile, "utf8")) as Record<string, [number, number]>;
for (const [name, [once, tenfold]] of Object.entries(shapes)) {
  small[`shape: ${name}`] = Math.round(once);
  large[`shape: ${name}`] = Math.round(tenfold);
}
const of = (key: string) => large[key] ?? NaN;
const keys = (pattern: RegExp) => Object.keys(large).filter((key) => pattern.test(key));
// A time shorter than one frame cannot be told from one frame.
const growth = (key: string) => of(key) / Math.max(small[key] ?? NaN, 17);
const figures = Object.entries({
  open_vs_dexie: of("dexie_read_ms") / of("open_ms"),
  import_vs_dexie: of("dexie_write_ms") / of("import_ms"),
  slowest_action_ms: Math.max(...keys(/^action /).map(of)),
  longest_freeze_ms: Math.max(...keys(/freeze/).map(of)),
  growth_at_10x: Math.max(
    ...keys(/^(action |shape|open_ms|open_final|import_ms|export_ms|check_ms|memory)/).map(growth),
  ),
  memory_mb: of("memory_mb"),
  import_memory_ratio: of("import_peak_mb") / of("bundle_mb"),
  trades_vs_beancount: of("beancount_ms") / of("trades_ms"),
  first_screen_kb: await inProfile(
    (context) => firstScreen(context, site.url, smallBundle),
    "block",
  ),
}).map(([key, value]): [string, number] => [key, Math.round(value * 100) / 100]);
await site.stop();
if (format === "--json") {
  console.log(JSON.stringify({ ...Object.fromEntries(figures), small, large }, null, 2));
} else {
  console.table(
    Object.fromEntries(
      Object.keys(large).map((key) => [key, { small: small[key], large: large[key] }]),
    ),
  );
  console.table(
    Object.fromEntries(figures.map(([key, measured]) => [key, { measured, target: TARGETS[key] }])),
  );
}

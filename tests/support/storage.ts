// The browser's storage from outside the app: its database, and a folder that a test can sync.

import type { Page } from "@playwright/test";

/** Each store's rows, with bytes as base64. */
export type Database = Record<"batches" | "files" | "device", [string | number, string][]>;

const OPEN = `const done = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const database = await done(indexedDB.open("priors"));`;

export function readDatabase(page: Page): Promise<Database> {
  return page.evaluate(`(async () => { ${OPEN}
    const stores = {};
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const [keys, rows] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      stores[name] = keys.flatMap((key, at) => rows[at] instanceof Uint8Array
        ? [[key, btoa(Array.from(rows[at], (byte) => String.fromCharCode(byte)).join(""))]] : []);
    }
    return stores;
  })()`);
}

export async function writeDatabase(page: Page, stores: Database): Promise<void> {
  await page.evaluate(`(async () => { ${OPEN}
    for (const [name, rows] of Object.entries(${JSON.stringify(stores)})) {
      const transaction = database.transaction(name, "readwrite");
      transaction.objectStore(name).clear();
      for (const [key, row] of rows) {
        transaction.objectStore(name).put(Uint8Array.from(atob(row), (c) => c.charCodeAt(0)), key);
      }
      await new Promise((resolve) => { transaction.oncomplete = resolve; });
    }
  })()`);
  await page.reload();
}

export async function storedText(page: Page): Promise<string> {
  return Object.values(await readDatabase(page))
    .flat()
    .map(([, row]) => Buffer.from(row, "base64").toString())
    .join();
}

const FOLDER = `navigator.storage.getDirectory().then((root) => root.getDirectoryHandle("Backups", { create: true }))`;

/** No test can click in the system's picker, so it answers with a real folder of the browser's own. */
export const PICKER = `window.showDirectoryPicker = () => ${FOLDER}`;

function readFolder(page: Page): Promise<Record<string, string>> {
  return page.evaluate(`(async () => {
    const files = {};
    for await (const [name, handle] of await ${FOLDER}) {
      if (name.endsWith(".crswap")) continue;
      await handle.getFile().then((file) => file.text()).then((text) => { files[name] = text; }, () => {});
    }
    return files;
  })()`);
}

/** Carries files between the folders of several browsers. */
export class SyncService {
  private readonly seen = new Map<Page, Record<string, string>>();

  constructor(readonly files: Record<string, string>) {}

  /** Takes what this browser has changed since last time, and gives it what the others have. */
  async carry(page: Page): Promise<void> {
    const [held, last] = [await readFolder(page), this.seen.get(page) ?? {}];
    for (const name of Object.keys(last).filter((name) => !(name in held))) {
      Reflect.deleteProperty(this.files, name);
    }
    Object.assign(
      this.files,
      Object.fromEntries(Object.entries(held).filter(([name, text]) => last[name] !== text)),
    );
    this.seen.set(page, { ...this.files });
    await page.evaluate(`(async () => {
      const folder = await ${FOLDER};
      for (const [name, text] of ${JSON.stringify(Object.entries(this.files).filter(([name, text]) => held[name] !== text))}) {
        const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
        await stream.write(text);
        await stream.close();
      }
      for (const name of ${JSON.stringify(Object.keys(held).filter((name) => !(name in this.files)))}) {
        await folder.removeEntry(name).catch(() => {});
      }
    })()`);
  }
}

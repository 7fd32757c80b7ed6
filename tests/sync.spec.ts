// One journal on several devices, through a real S3 server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { join as path } from "node:path";
import { Agent, ROOT } from "./support/agent.js";
import { sha256 } from "./support/bundles.js";
import { expect, Priors } from "./support/priors.js";
import { storedText } from "./support/storage.js";
import {
  confirm,
  decrypted,
  expectNotes,
  join,
  keepCode,
  PHONE,
  scan,
  setUp,
  sync,
  test,
} from "./support/syncing.js";

const PICTURE = path(ROOT, "public/icon-192.png");

test.slow();

async function erase(priors: Priors, note: string): Promise<void> {
  await priors.visit("timeline");
  await priors.follow(note);
  // A round that brings something in draws the page again, and may do so between the two clicks.
  await expect(async () => {
    const button = priors.main.getByRole("button", { name: "Erase…" });
    if (!(await button.isVisible())) {
      await priors.main.getByText("Details", { exact: true }).click();
    }
    await button.click({ timeout: 2000 });
  }).toPass({ timeout: 20_000 });
  await priors.submit("Erase for good", { "Why?": "Not for the journal" });
}

async function addAgent(priors: Priors, agent: Agent): Promise<void> {
  await priors.press("Add an agent");
  const command = await priors.dialog.getByRole("group", { name: "Command" }).innerText();
  const words = ["sync", "--name", "Analyst", "--join", command.split("'")[1] ?? ""];
  const joining = spawn(agent.command, words, { env: agent.env });
  const ended = once(joining, "exit");
  let said = "";
  joining.stderr.on("data", (piece) => (said += String(piece)));
  await expect.poll(() => said).toMatch(/\d{3} \d{3}/);
  const number = /\d{3} \d{3}/.exec(said)?.[0] ?? said;
  await expect(priors.dialog).toContainText(
    `Analyst asks to join. Does it show this number?${number}`,
  );
  await priors.press("Yes, let it in");
  expect(await ended).toEqual([0, null]);
}

test("a laptop and a phone are one journal, and a new browser recovers it", async ({
  profile,
  bucket,
}) => {
  const storage = bucket.address;
  const [laptop, phone] = [await profile({ storage }), await profile({ storage, ...PHONE })];
  await laptop.writeThesis("Transformers", "Demand outruns supply.");
  await laptop.press("Jot");
  await laptop.fill({ "A thought or a link": "A private matter" });
  await laptop.dialog.getByLabel("Picture or PDF").setInputFiles(PICTURE);
  await expect(laptop.dialog).toContainText("icon-192.png");
  await laptop.submit("Save note");
  const code = await setUp(laptop, bucket);

  const link = await scan(laptop);
  expect(link).not.toContain(code.slice(18, 40));
  await phone.page.goto(link);
  await confirm(laptop, phone);
  expect(phone.page.url()).toMatch(/#\/sync$/);
  await phone.openThesis("Transformers");
  for (const device of [laptop, phone]) {
    await sync(device);
    await device.visit("inbox");
    await expect(device.main).not.toContainText("Who is this?");
    await device.page.context().setOffline(true);
  }

  await laptop.jot("Written at the desk");
  await phone.jot("Written on the train");
  await sync(phone);
  await expect(phone.main).toContainText("1 change is not synced yet.");
  await expect(phone.main).toContainText("The storage could not be reached.");
  await phone.go("Today");
  await expect(phone.main.getByText("1 change is not synced yet.")).toBeVisible();
  await phone.page.context().setOffline(false);
  await laptop.page.context().setOffline(false);
  // Nobody presses anything: coming back online is enough.
  await expect
    .poll(async () => decrypted(await bucket.files(), code))
    .toMatch(/desk.*train|train.*desk/s);
  await phone.page.reload();
  await laptop.page.evaluate(() => dispatchEvent(new Event("focus")));
  for (const device of [laptop, phone]) {
    await expectNotes(device, "Written at the desk", "Written on the train", "A private matter");
  }

  await phone.follow("A private matter");
  await expect(phone.main.locator("img")).toHaveJSProperty("naturalWidth", 192);
  const picture = sha256(await readFile(PICTURE));
  expect(await decrypted(await bucket.files(), code)).toContain(picture);
  await erase(phone, "A private matter");
  await sync(phone, laptop);
  const files = await bucket.files();
  expect(await decrypted(files, code)).not.toMatch(new RegExp(`private matter|${picture}`));
  for (const device of [laptop, phone]) {
    await expect.poll(() => storedText(device.page)).not.toMatch(/private matter|IHDR/);
  }
  const seen = [...files].map(([name, bytes]) => name + bytes.toString("latin1")).join();
  expect(seen).not.toMatch(/Transformers|Written|thesis|did:key|priors-bundle/);
  expect(JSON.stringify(await laptop.backUp())).not.toMatch(/first secret|AGE-SECRET|investor/);

  const heir = await profile({ storage });
  await heir.page.goto(link);
  await heir.press("Join");
  await expect(heir.main).toContainText("This link has been used, or has expired.");
  await heir.press("Back to Sync");
  await heir.press("Recover");
  await heir.fill({ ...bucket.fields, "Recovery code": code.replace(/.$/, "x") });
  await heir.press("Recover");
  await expect(heir.main).toContainText("The recovery code is incomplete, or has a typo.");
  await heir.fill({ "Recovery code": code });
  await heir.press("Recover");
  await expect(heir.main).toContainText("Everything here is synced.");
  await expectNotes(heir, "Written at the desk", "Written on the train");
  await heir.openThesis("Transformers");
});

test("set-up names the step that fails, and why", async ({ profile, bucket }) => {
  const priors = await profile({ storage: bucket.address });
  await priors.go("Settings");
  await priors.follow("Set up sync");
  await priors.press("Set up sync");
  await expect(priors.figure("CORS rule")).toContainText(new URL(priors.page.url()).origin);
  const attempt = async (fields: Record<string, string>, said: string) => {
    await priors.fill({ ...bucket.fields, ...fields });
    await priors.press("Test it");
    await expect(priors.main.getByRole("alert")).toContainText(said);
  };
  await attempt({ Secret: "a wrong secret" }, "does not accept this access key and secret");
  await attempt({ Bucket: "another" }, "There is no bucket of that name");
  await bucket.limitTo(1);
  await attempt({}, "The storage is full.");
  await expect(priors.main.getByRole("list", { name: "Test" })).toHaveText(
    "List its files: workedWrite a test file: failed",
  );
  await bucket.limitTo(0);
  await bucket.restart("https://elsewhere.example");
  await attempt({}, "Check the bucket's name and its CORS rule.");
  await bucket.restart();

  await priors.press("Test it");
  await priors.press("Start syncing");
  await expect(priors.main.getByRole("alert")).toContainText("Keep the code first");
  expect((await bucket.files()).size).toBe(0);
  await keepCode(priors);
  await priors.press("Stop");
  await priors.submit("Stop syncing");
  await priors.press("Set up sync");
  await attempt({}, "This storage holds a journal already.");
});

test("a full bucket, a dropped connection and changed or foreign files lose nothing", async ({
  profile,
  bucket,
}) => {
  const priors = await profile({ storage: bucket.address });
  await priors.jot("First");
  const code = await setUp(priors, bucket);

  await bucket.limitTo(1);
  await priors.go("Today");
  await priors.jot("While full");
  await expect(priors.page.getByRole("banner")).toContainText("Not syncing. The storage is full.");
  await expect(priors.page.getByRole("navigation", { name: "Main" })).toContainText(
    "1 change not synced yet.",
  );

  // The connection goes during an upload, and stays away, or the next round would find the file.
  let isCut = false;
  bucket.drops = (method) => (isCut ||= method === "PUT");
  await bucket.limitTo(0);
  await sync(priors);
  await expect(priors.main).toContainText("The storage could not be reached.");
  bucket.drops = () => false;
  await sync(priors);
  await expect(priors.main).toContainText("Everything here is synced.");

  const changed = await bucket.files();
  for (const [name, bytes] of changed) {
    await bucket.put(name, bytes.fill(0, bytes.length - 20));
  }
  await bucket.put("priors/taxes.pdf", "%PDF");
  await sync(priors);
  await expect(priors.main).toContainText(`${String(changed.size + 1)} files in it were skipped`);
  await priors.main.getByText("Details", { exact: true }).click();
  await expect(priors.main).toContainText("it was damaged or changed in storage");
  const files = await bucket.files();
  expect([...files.keys()]).toEqual(
    expect.arrayContaining([...changed.keys(), "priors/taxes.pdf"]),
  );
  changed.forEach((_, name) => files.delete(name));
  expect(await decrypted(files, code)).toMatch(/First.*While full|While full.*First/s);
});

test("a lost phone is shut out, and another device joins again with all that it wrote", async ({
  profile,
  bucket,
}) => {
  const storage = bucket.address;
  const [laptop, desk] = [await profile({ storage }), await profile({ storage })];
  const phone = await profile({ storage, ...PHONE });
  const oldCode = await setUp(laptop, bucket);
  await join(laptop, phone);
  await join(laptop, desk);
  await phone.jot("Before it was lost");
  await sync(phone, laptop);

  await laptop.press("Shut it out");
  await laptop.main.getByRole("radio", { name: "Android device" }).check();
  await laptop.press("Revoke and go on");
  await expect.poll(async () => decrypted(await bucket.files(), oldCode)).toContain('"revocation"');
  await sync(phone);
  await expect(phone.main).toContainText("Another of your devices has revoked this one");
  await laptop.fill(bucket.fields);
  await laptop.press("Test and go on");
  await expect(laptop.main.getByRole("alert")).toContainText("The old credentials still work.");
  bucket.secret = "the second secret";
  await bucket.restart();
  await laptop.fill(bucket.fields);
  await laptop.press("Test and go on");
  const code = await keepCode(laptop, "Use the new code");
  await expect(laptop.toast).toContainText("The new code is in use.");
  expect(await decrypted(await bucket.files(), code)).toContain("Before it was lost");
  await expect(decrypted(await bucket.files(), oldCode)).rejects.toThrow();

  await desk.jot("Meanwhile at the desk");
  await sync(desk);
  await expect(desk.main).toContainText("does not accept this access key and secret");
  await desk.press("Change");
  await desk.fill(bucket.fields);
  await desk.press("Test and save");
  await expect(desk.main.getByRole("alert")).toContainText("is under another key");
  await desk.page.goto(await scan(laptop));
  await confirm(laptop, desk);
  await sync(laptop);
  await expectNotes(laptop, "Meanwhile at the desk", "Before it was lost");

  await phone.page.goto(await scan(laptop));
  await phone.press("Join");
  await laptop.press("Yes, let it in");
  await expect(laptop.dialog).toContainText("“Android device” was revoked.");
  await laptop.press("No");
  await expect(phone.main).toContainText("This device was not let in.");
});

test("an agent's work reaches the app, and an erasure reaches its folder", async ({
  profile,
  bucket,
}, { outputDir }) => {
  const priors = await profile({ storage: bucket.address, now: new Date() });
  const agent = new Agent(outputDir);
  await priors.writeThesis("Grid", "Load outruns the grid.");
  await priors.jot("A private matter");
  const code = await setUp(priors, bucket);
  await addAgent(priors, agent);
  expect(await agent.priors("status")).toContain("The owner has accepted this key.");

  await agent.priors("add", "question", "--text", "Who can cancel?", "--part-of", "grid");
  bucket.drops = () => true;
  const offline = await agent.priors("--json", "add", "question", "--text", "Who pays?");
  expect(offline).toContain("this is saved here, and the next command will send it");
  bucket.drops = () => false;
  await erase(priors, "A private matter");
  await sync(priors);
  expect(await agent.priors("search", "private")).not.toContain("private matter");
  const folder = path(outputDir, "journal");
  for (const name of await readdir(folder)) {
    expect(await readFile(path(folder, name), "utf8")).not.toContain("private matter");
  }
  await sync(priors);
  await priors.visit("research");
  await expect(priors.main).toContainText("Who can cancel?");
  await expect(priors.main).toContainText("Who pays?");

  const heir = await profile({ storage: bucket.address, now: new Date() });
  await heir.writeThesis("Water", "Old pipes must be replaced.");
  await heir.visit("sync");
  await heir.press("Recover");
  await heir.fill({ ...bucket.fields, "Recovery code": code });
  await heir.press("Recover");
  await expect(heir.main).toContainText("Everything here is synced.");
  expect(await agent.priors("--json", "status")).toContain("ask them to add this agent again");
  await addAgent(heir, agent);
  expect(await agent.priors("list", "theses")).toContain("Water");

  await agent.priors("sync", "--stop");
  await expect(agent.priors("sync")).rejects.toThrow("this journal is not synced");
});

test("what an unknown device erased is synced again once its key is answered for", async ({
  profile,
  bucket,
}) => {
  const laptop = await profile({ storage: bucket.address });
  await laptop.jot("Worth keeping");
  const code = await setUp(laptop, bucket);
  const other = await profile({ storage: bucket.address });
  await other.visit("sync");
  await other.press("Recover");
  await other.fill({ ...bucket.fields, "Recovery code": code });
  await other.press("Recover");
  await expect(other.main).toContainText("Everything here is synced.", { timeout: 30_000 });
  await erase(other, "Worth keeping");
  await sync(other, laptop);

  await laptop.visit("inbox");
  await laptop.main
    .getByRole("button", { name: /^Reject/ })
    .first()
    .click();
  await sync(laptop);
  await expect(laptop.main).toContainText("An unknown device erased 1 entry");
  await laptop.press("Say whose it is");
  await laptop.dialog.getByRole("radio", { name: "Someone else" }).check();
  await laptop.submit("Save", { Name: "Borrowed laptop" });
  await sync(laptop);
  await expect(laptop.main).toContainText("Everything here is synced.");
  expect(await decrypted(await bucket.files(), code)).toContain("Worth keeping");
});

test("a second tab shows the same, sends nothing twice, and stops with the first", async ({
  profile,
  bucket,
}) => {
  const priors = await profile({ storage: bucket.address });
  const other = await priors.page.context().newPage();
  await other.goto(`${priors.page.url()}#/sync`);
  const late = new Priors(other);
  await late.press("Set up sync");
  await late.fill(bucket.fields);
  await late.press("Test it");
  await late.main.getByLabel("I have kept it somewhere safe").check();
  const code = await setUp(priors, bucket);
  await late.press("Start syncing");
  await expect(late.main).toContainText("Sync has been set up in another tab.");
  await late.press("Cancel");
  await expect(other.getByRole("main")).toContainText("Everything here is synced.");
  await priors.jot("Only once");
  await sync(priors);
  await other.getByRole("button", { name: "Sync now" }).click();
  await expect(other.getByRole("button", { name: "Sync now" })).toHaveAttribute(
    "aria-busy",
    "false",
  );
  expect((await decrypted(await bucket.files(), code)).match(/Only once/g)).toHaveLength(1);
  await priors.press("Stop");
  await priors.submit("Stop syncing");
  await expect(other.getByRole("button", { name: "Set up sync" })).toBeVisible();
});

test("without sync, Today says what the other device lacks", async ({ profile }) => {
  const [laptop, phone] = [await profile(), await profile()];
  await laptop.writeThesis("Grid", "Load outruns the grid.");
  await laptop.go("Today");
  await expect(laptop.main).not.toContainText("your other device");
  await phone.importBundle(await laptop.backUp(), "Yes");
  for (const note of ["One", "Two", "Three"]) {
    await phone.jot(note);
  }
  await phone.go("Today");
  await expect(phone.main.getByText("3 changes are not on your other device")).toBeVisible();
  expect((await phone.download("Send")).toString()).toContain("Three");
  await expect(phone.main).not.toContainText("not on your other device");
});

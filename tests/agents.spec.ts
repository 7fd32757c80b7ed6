import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { Agent, ROOT, run } from "./support/agent.js";
import { Author, digest, partOf, type Bundle, type Fields } from "./support/bundles.js";
import { daysOn, expect, test, type Priors } from "./support/priors.js";

interface Item {
  digest: string;
  authority: string;
  quoted: Record<string, string>;
}

interface Data extends Fields {
  sections: { heading: string; items: Item[] }[];
  records: Item[];
}

const AGENTS = "No, it is from my agent";

async function paste(priors: Priors, text: string) {
  await priors.go("Import");
  await priors.main.getByText("Paste text instead").click();
  await priors.fill({ "Text to import": text });
  await priors.press("Read this text");
  return priors.main.getByRole("region", { name: "pasted text" });
}

test("an agent reviews over MCP, the user corrects it, and its next pack keeps the two apart", async ({
  profile,
}, { outputDir }) => {
  const [priors, agent] = [await profile({ now: new Date() }), new Agent(outputDir)];
  await priors.writeThesis("Grid", "Load outruns the grid.", { Symbols: "ETN" });
  await priors.addCase("bull", "Orders grow");
  const backup = await priors.backUp();
  await agent.priors("init", "--owner", backup.records[0]?.author ?? "");

  const client = new Client(
    { name: "journey", version: "1" },
    { versionNegotiation: { mode: "auto" } },
  );
  await client.connect(new StdioClientTransport(agent.server));
  expect(client.getProtocolEra()).toBe("modern");
  const call = async (name: string, input: Fields = {}) => {
    const result = await client.callTool({ name, arguments: input });
    expect(result.isError, JSON.stringify(result.content)).toBe(false);
    return (result.structuredContent as { data: Data }).data;
  };
  const hand = async (bundle: Bundle) => {
    await writeFile(join(outputDir, "backup.json"), JSON.stringify(bundle));
    await call("import", { file: join(outputDir, "backup.json") });
  };
  expect((await client.listTools()).tools.map((tool) => tool.name)).toContain("write");
  await hand(backup);
  expect(await call("briefing")).toMatchObject({ to_score: { items: ["ETN"] } });
  expect(JSON.stringify(await call("context", { thesis: "grid" }))).toContain("valuation_signal");
  const review = {
    run: "week-1",
    idempotency_key: "week-1",
    records: [
      { type: "thesis", title: "Two funds", narrative: "The tilt is lasting." },
      { type: "evidence", id: "e", about: "Orders grow", claim: "Up 14%", direction: "confirming" },
      { type: "resolution", hypothesis: "Orders grow", outcome: "confirmed", cites: ["@e"] },
      { type: "assessment", thesis: "grid", label: "supported", reasons: "Orders grew." },
      { type: "question", text: "Who can cancel?", part_of: "grid" },
      {
        type: "score",
        id: "s",
        symbol: "ETN",
        thesis: "grid",
        rationale: "Full price.",
        scores: { thesis_alignment: 8, news_sentiment: 7, valuation_signal: 5 },
      },
      { type: "decision", symbol: "ETN", rating: "HOLD", reasoning: "As scored.", cites: ["@s"] },
    ],
  };
  expect(await call("write", review)).toMatchObject({ added: 7 });
  expect(await call("write", review)).toMatchObject({ added: 0, retried: true });
  await call("finalize", { summary: "One case confirmed." });
  const saved = await call("context", { thesis: "two-funds" });
  await call("export", { file: join(outputDir, "review.json"), mine: true });

  await priors.page.clock.setFixedTime(new Date());
  await priors.importBundle(
    JSON.parse(await readFile(join(outputDir, "review.json"), "utf8")) as Bundle,
    AGENTS,
  );
  await priors.press("Accept", priors.main);
  await priors.openThesis("Grid");
  await expect(priors.standing).toContainText("Holding up");
  await priors.openStanding();
  await expect(priors.section("Scores")).toContainText("6.7 of 10: Hold");
  await priors.openThesis("Two funds");
  await priors.correct("The tilt is a leftover.", "I never chose it.");
  await hand(await priors.backUp());

  const { sections } = await call("context", { thesis: "two-funds" });
  expect(sections.slice(0, 3)).toMatchObject([
    {
      heading: "holds_now",
      items: [{ authority: "user_confirmed", quoted: { narrative: "The tilt is a leftover." } }],
    },
    {
      heading: "first_concluded",
      items: [{ authority: "model_inferred", quoted: { narrative: "The tilt is lasting." } }],
    },
    { heading: "corrected_later", items: [{ quoted: { reason: "I never chose it." } }] },
  ]);
  expect((await call("replay", { pack: JSON.stringify(saved) })).changes).toContainEqual(
    expect.objectContaining({ fact: "state", after: "superseded" }),
  );
  const stale = {
    type: "correction",
    record: saved.sections[0]?.items[0]?.digest,
    changes: { narrative: "It is lasting." },
  };
  const refused = await client.callTool({ name: "write", arguments: { records: [stale] } });
  expect([refused.isError, JSON.stringify(refused.content)]).toEqual([
    true,
    expect.stringContaining("a leftover"),
  ]);
  await client.close();
});

test("an older MCP client is served too, and told of a misspelt argument", async ({ profile }, {
  outputDir,
}) => {
  const agent = new Agent(outputDir);
  await agent.priors("init");
  const client = new OlderClient({ name: "journey", version: "1" });
  await client.connect(new OlderTransport(agent.server));
  expect((await client.listTools()).tools.map((tool) => tool.name)).toContain("context");
  const write = (run: string, records: Fields[]) =>
    client.callTool({ name: "write", arguments: { run, records } });
  const trial = (at: string) => ({
    type: "test",
    id: "t",
    text: `Buy at ${at}`,
    decided_at: `2026-02-25T${at}:00Z`,
    derived_from: ["The figure"],
  });
  await write("one", [
    { type: "goal", text: "Trade the release" },
    { type: "assumption", text: "It is out by 14:00" },
    { type: "observation", text: "The figure", published_at: "2026-02-25T14:10:00Z" },
    { type: "question", text: "Is it priced in?" },
  ]);
  await write("two", [
    trial("14:00"),
    { type: "finding", text: "It earns 9%", derived_from: ["@t"] },
  ]);
  await write("three", [
    { type: "correction", record: "It is out by 14:00", changes: { text: "It is out at 14:10" } },
    trial("14:15"),
  ]);
  const misspelt = await client.callTool({ name: "context", arguments: { theses: "grid" } });
  expect(JSON.stringify(misspelt)).toContain("there is no argument");
  await client.close();

  await agent.priors("export", "runs.json");
  const priors = await profile({ now: new Date() });
  await priors.importBundle(
    JSON.parse(await readFile(join(outputDir, "runs.json"), "utf8")) as Bundle,
    AGENTS,
  );
  await priors.go("Research");
  await expect(priors.section("one").locator(".row .what")).toHaveText([
    "Trade the release",
    "It is out by 14:00",
    "The figure",
    "Is it priced in?",
  ]);
  await priors.follow("By state");
  await expect(priors.section("Failed").locator(".row .what")).toHaveText([
    "It earns 9%",
    "Buy at 14:00",
  ]);
  await expect(priors.section("Active")).toContainText("is void. Look-ahead");
  await expect(priors.section("Active")).toContainText("Buy at 14:15");
  await expect(priors.section("Replaced")).toContainText("Now: Assumption: It is out at 14:10");
});

test("the Python example makes a bundle that the command line and the app accept", async ({
  profile,
}, { outputDir }) => {
  const agent = new Agent(outputDir);
  await agent.priors("init");
  const python = join(
    ROOT,
    "target/python",
    process.platform === "win32" ? "Scripts" : "bin",
    "python",
  );
  const { stdout } = await run(python, [join(ROOT, "examples/make_bundle.py")]);
  await writeFile(join(outputDir, "made.json"), stdout);
  expect(await agent.priors("verify", "made.json")).toContain("A valid bundle: 2 records");
  const priors = await profile({ now: new Date() });
  await priors.importBundle(JSON.parse(stdout) as Bundle, AGENTS);
  await priors.openThesis("Power demand outruns the grid");
  await expect(priors.main).toContainText("30% likely");
});

test("a chat model argues against a thesis, and its reply becomes bear cases to tick", async ({
  profile,
}) => {
  const priors = await profile({ permissions: ["clipboard-read", "clipboard-write"] });
  await priors.writeThesis("Grid", "Load outruns the grid.");
  await priors.press("Argue against me");
  await priors.press("Copy", priors.dialog);
  await expect(priors.dialog).toContainText("Copied.");
  const prompt = await priors.page.evaluate<string>("navigator.clipboard.readText()");
  expect(prompt).toContain("narrative: Load outruns the grid.");
  await priors.page.keyboard.press("Escape");

  const bear = (claim: string, thesis = "grid") => ({
    type: "hypothesis",
    thesis,
    side: "bear",
    claim,
    invalidated_by: "It does not",
    due_on: "2026-12-01",
    probability: 0.3,
  });
  const records = [bear("Plants open early"), bear("Demand stalls"), bear("Lost", "gird")];
  const preview = await paste(
    priors,
    `Here {they} are:\n\`\`\`json\n${JSON.stringify({ records, priors_reply: 1, author: "Chat" })}\n\`\`\`\nGood luck.`,
  );
  await expect(preview).toContainText(
    'This cannot be kept. The journal has no record called "gird"',
  );
  await preview.getByLabel("Bear case: Demand stalls").uncheck();
  await priors.accept(preview);
  await priors.openThesis("Grid");
  await expect(priors.main.getByRole("article")).toHaveText([
    /Plants open early.*Suggested by Chat \(origin unverified\)/,
  ]);

  const replayed = await paste(priors, prompt);
  await expect(replayed).toContainText("Case: Plants open early");
  await priors.press("Cancel", replayed);
  await priors.go("Today");
  const prose = await paste(
    priors,
    "I think, on balance, that the grid will catch up.\n\nWatch orders.",
  );
  await prose.getByLabel("An assistant wrote this").check();
  await priors.accept(prose);
  await expect(priors.section("Notes to file")).toContainText(
    "Suggested by An assistant (origin unverified)",
  );

  await priors.returnAt(daysOn(275));
  await priors.go("Today");
  await expect(priors.main).toContainText("and Chat (origin unverified) gave it 30%");
});

test("what is outside a key's scope waits, to be accepted, corrected or rejected", async ({
  priors,
}) => {
  await priors.writeThesis("Grid", "My words");
  const thesis = await digest((await priors.backUp()).records[0] ?? {});
  const agent = new Author();
  await agent.write(
    "thesis",
    { title: "Grid", narrative: "Its words", slug: "grid" },
    { original: thesis, supersedes: [thesis] },
  );
  for (const claim of ["One", "Two"]) {
    await agent.write(
      "evidence",
      { claim, direction: "neutral" },
      { ...partOf(thesis), authority: "user_confirmed" },
    );
  }
  const report = await agent.write("report", {
    title: "Weekly",
    file: agent.attach(Buffer.from("Fine")),
    media_type: "text/plain",
  });
  await agent.write(
    "method_document",
    { method: "review@1", file: agent.attach(Buffer.from("{}")) },
    partOf(report),
  );
  await priors.importBundle(await agent.bundle(), AGENTS);
  await priors.openThesis("Grid");
  await expect(priors.section("Other evidence").getByText("Suggested by")).toHaveCount(2);
  const method = async () => {
    await priors.go("Reviews");
    await priors.follow("Weekly");
    return priors.section("Method document").locator(".tag");
  };
  await expect(await method()).toHaveText(["Not shown to be from that method", "Partial"]);

  await priors.go("Settings");
  await priors.press("Edit", priors.section("Devices and agents").locator(".row").last());
  for (const label of ["Only some types of record", "Report", "Method document"]) {
    await priors.dialog.getByRole("checkbox", { name: label, exact: true }).check();
  }
  await priors.submit("Save", { "Methods that it may vouch for": "review@1" });
  await expect(await method()).toHaveText(["From that method", "Partial"]);
  await priors.openThesis("Grid");
  await expect(priors.main).not.toContainText("Suggested by");

  await priors.go("Inbox");
  await expect(priors.main.locator("ins")).toHaveText("Its");
  await priors.press("Edit", priors.main.locator(".row", { hasText: "Thesis: Grid" }));
  await expect(priors.page.getByLabel("Why do you believe it?")).toHaveValue("Its words");
  await priors.fill({ "Why do you believe it?": "Our words" });
  await priors.press("Save changes");
  await expect(priors.main.locator(".story")).toHaveText("Our words");
  await priors.go("Inbox");
  await priors.press("Reject all 2 records");
  await expect(priors.main).toContainText("Nothing to review");
});

test("an assistant's thesis is marked, and its note says when it becomes the user's", async ({
  priors,
}) => {
  const { main, dialog } = priors;
  const records = [
    { type: "thesis", title: "Water", narrative: "Pipes are old.", symbols: ["XYL"] },
    { type: "note", text: "Leaks rose last year." },
  ];
  await priors.accept(
    await paste(priors, JSON.stringify({ priors_reply: 1, author: "Chat", records })),
  );
  await priors.visit("reviews/quick");
  await expect(main.getByRole("article", { name: "Water" })).toContainText("Suggested by Chat");
  await priors.go("Today");
  await expect(main.getByRole("row", { name: /Water/ })).toContainText("Suggested by Chat");

  await priors.press("File as evidence");
  await expect(dialog).toContainText(/by Chat.*counts as your own/);
  await dialog.getByRole("radio", { name: "For my thesis" }).check();
  await priors.submit("File it");
  await priors.go("Import");
  await priors.follow(/pasted text/);
  await priors.press("Undo this import");
  await expect(priors.toast).toContainText("That also hides 1 entry that you added to it since.");
});

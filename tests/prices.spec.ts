// Fetching prices, against stand-ins that give the services' documented replies and errors.

import type { Route } from "@playwright/test";
import { START, daysOn, expect, test as base, type Priors } from "./support/priors.js";

const KEY = "invented0key0123456789";
const TEN = ["KO", "PEP", "XYL", "AWK", "ETN", "HUBB", "PWR", "ODFL", "KNX", "JBHT"];

interface Reply {
  status?: number;
  json: object;
}

function error(code: number, message: string, status = code): Reply {
  return { status, json: { code, message, status: "error" } };
}

/** The listings of a ticker that names several. The first answers a request with no market. */
const TSCO = [
  { country: "United States", mic: "XNGS", currency: "USD", close: "55.00000" },
  { country: "United Kingdom", mic: "XLON", currency: "GBp", close: "7100.00000" },
];
const EURO_RATES: Record<string, number | undefined> = { USD: 1.25, GBP: 0.8 };
const FIVE_YEARS_MS = 5 * 365.25 * 86_400_000;

class Services {
  readonly asked: URL[] = [];
  /** Newest first. The first is today's, and unfinished. */
  closes = {
    "2026-03-06": "999.00000",
    "2026-03-05": "71.50000",
    "2026-03-04": "70.00000",
  } as Record<string, string>;
  /** What to answer in place of a symbol's closes, once each. */
  readonly errors: Record<string, Reply[] | undefined> = {};
  /** What to answer in place of the rates, once each. */
  readonly rateErrors: Reply[] = [];

  get symbols(): string[] {
    return this.asked.flatMap((url) => url.searchParams.get("symbol") ?? []);
  }

  readonly standIns = {
    "https://api.twelvedata.com": (route: Route) =>
      this.answer(route, (query) => this.series(query)),
    "https://api.frankfurter.dev": (route: Route) =>
      this.answer(route, (query) => this.rates(query)),
  };

  private answer(route: Route, reply: (query: URLSearchParams) => Reply): Promise<void> {
    const url = new URL(route.request().url());
    this.asked.push(url);
    return route.fulfill({
      ...reply(url.searchParams),
      headers: { "access-control-allow-origin": "*" },
    });
  }

  private series(query: URLSearchParams): Reply {
    const symbol = query.get("symbol") ?? "";
    if (query.get("apikey") !== KEY) {
      return error(401, "**apikey** parameter is incorrect or not specified.");
    }
    const failure = this.errors[symbol]?.shift();
    if (failure) return failure;
    if (/[- :]|\.[^ABC]/.test(symbol)) return error(404, `**symbol** not found: ${symbol}.`);
    const [country, mic] = [query.get("country"), query.get("mic_code")];
    const listing = TSCO.find(
      (one) =>
        symbol === "TSCO" &&
        (country ?? one.country) === one.country &&
        (mic ?? one.mic) === one.mic,
    );
    const values = Object.entries(this.closes)
      .filter(([day]) => day >= (query.get("start_date") ?? ""))
      .map(([datetime, close]) => ({ datetime, close: listing?.close ?? close }));
    const currency = listing?.currency ?? (country === "Germany" ? "EUR" : "USD");
    const meta = symbol.includes("/") ? { symbol } : { symbol, currency };
    return { json: { meta, values, status: "ok" } };
  }

  private rates(query: URLSearchParams): Reply {
    const quotes = query.get("quotes")?.split(",") ?? [];
    const span = Date.parse(query.get("to") ?? "") - Date.parse(query.get("from") ?? "");
    if (quotes.length > 5 && span > FIVE_YEARS_MS) {
      return { status: 422, json: { message: "date range exceeds 5 years" } };
    }
    const rows = quotes
      .map((quote) => ({ date: "2026-03-05", base: "EUR", quote, rate: EURO_RATES[quote] }))
      .filter((row) => row.rate !== undefined);
    return this.rateErrors.shift() ?? { json: rows };
  }
}

const test = base.extend<{ services: Services }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to find dependencies.
  services: async ({}, use) => {
    await use(new Services());
  },
  priors: async ({ profile, services }, use) => {
    await use(await profile({ standIns: services.standIns }));
  },
});

/** Imports an account that holds these, the first of them largest. */
async function hold(priors: Priors, symbols: string[], currency = "USD"): Promise<void> {
  const rows = symbols.map(
    (symbol, at) => `2026-03-05,${symbol},${String(20 - at)},70,${currency}`,
  );
  await priors.importFile(
    "positions.csv",
    ["As of,Symbol,Quantity,Price,Currency", ...rows].join("\n"),
    { Account: currency },
  );
}

async function turnOn(priors: Priors, key = KEY): Promise<void> {
  await priors.go("Settings");
  await priors.press("Turn on fetching");
  await priors.submit("Turn on and fetch", { "Your Twelve Data key": key });
}

function secondsOn(priors: Priors, seconds: number): Promise<void> {
  return priors.page.clock.setFixedTime(START.getTime() + seconds * 1000);
}

test("fetching is off until it is offered, says what leaves, and keeps the key out of bundles", async ({
  priors,
  services,
}) => {
  await hold(priors, ["KO"]);
  await priors.page.reload();
  await priors.follow("KO");
  await priors.press("Fetch prices");
  await expect(priors.dialog).toContainText("Your symbols will leave this device.");
  await expect(priors.dialog).toContainText("SPY, KO");
  expect(services.asked).toEqual([]);

  await priors.submit("Turn on and fetch", { "Your Twelve Data key": KEY });
  await priors.main.getByText("Details", { exact: true }).click();
  await expect(priors.section("Closes")).toContainText(
    /Closes in USD from Twelve Data, .*, to Mar 5\./,
  );
  await expect(priors.section("Price")).not.toContainText("999");
  expect(services.asked.map(String)).toEqual(
    ["SPY", "KO&country=United+States"].map(
      (symbol) =>
        `https://api.twelvedata.com/time_series?symbol=${symbol}&interval=1day&start_date=2024-03-06&outputsize=5000&adjust=all&apikey=${KEY}`,
    ),
  );

  const backup = await priors.backUp();
  const files = Object.values(backup.files).map((file) => Buffer.from(file, "base64").toString());
  expect(files.join()).toContain("71.5");
  expect(JSON.stringify(backup) + files.join()).not.toContain(KEY);

  await priors.press("Turn off");
  await priors.page.clock.setFixedTime(daysOn(3));
  await priors.page.reload();
  await expect(priors.main).toContainText("Prices come only from files");
  expect(services.asked).toHaveLength(2);
});

test("an error under HTTP 200 is named, and the other symbols still arrive", async ({
  priors,
  services,
}) => {
  services.errors.KO = [error(404, "**symbol** not found: KO.", 200)];
  await hold(priors, ["KO", "PEP"]);
  await turnOn(priors);
  await expect(priors.main).toContainText("Prices were checked for 2 of 3 symbols.");
  await expect(priors.main).toContainText("KO: symbol not found: KO.");
  await priors.page.reload();
  await expect(priors.main).toContainText("KO: the service refused it earlier today");
  expect(services.symbols).toEqual(["SPY", "KO", "PEP"]);
  await priors.go("Portfolio");
  await priors.follow("PEP");
  await expect(priors.main).toContainText("from Twelve Data");
});

test("a key that is not accepted stops the run at once", async ({ priors, services }) => {
  await hold(priors, ["KO"]);
  await turnOn(priors, "mistyped");
  await expect(priors.main).toContainText("the service did not accept the key");
  expect(services.symbols).toEqual(["SPY"]);

  await priors.press("Turn off");
  await turnOn(priors);
  await expect(priors.main).toContainText("Prices were checked for 2 of 2 symbols.");
});

test("a 429 is tried again after a minute, and a second one stops the run", async ({
  priors,
  services,
}) => {
  const spent = "You have run out of API credits.";
  services.errors.KO = [error(429, spent), error(429, spent, 200)];
  await hold(priors, ["KO", "PEP"]);
  await turnOn(priors);
  await expect(priors.main).toContainText("1 of 3 symbols, waiting");
  await secondsOn(priors, 62);
  await expect(priors.main).toContainText("the service's rate limit was reached");
  expect(services.symbols).toEqual(["SPY", "KO", "KO"]);

  await priors.press("Fetch now");
  await expect(priors.main).toContainText("Prices were checked for 3 of 3 symbols.");
  expect(services.symbols.slice(3)).toEqual(["KO", "PEP"]);
});

test("a run stays within 8 a minute, and carries on after a reload", async ({
  priors,
  services,
}) => {
  const waiting = "8 of 11 symbols, waiting for the service's limit of 8 a minute";
  await hold(priors, TEN);
  await turnOn(priors);
  await expect(priors.main).toContainText(waiting);
  await secondsOn(priors, 59);
  await priors.page.reload();
  await expect(priors.main).toContainText(waiting);
  expect(services.symbols).toHaveLength(8);

  await secondsOn(priors, 62);
  await expect(priors.main).toContainText("Prices were checked for 11 of 11 symbols.");
  expect(services.symbols).toEqual(["SPY", ...TEN]);
});

test("opening the app on a later day extends the series and checks the tripwires", async ({
  priors,
  services,
}) => {
  await priors.writeThesis("Drinks", "People stay thirsty");
  await priors.press("Set a sell condition");
  await priors.dialog.getByLabel("Tell me when it is").selectOption({ label: "above" });
  await priors.submit("Set condition", { Symbol: "KO", Threshold: "75" });
  await turnOn(priors);
  await expect(priors.main).toContainText("Prices were checked for 2 of 2 symbols.");
  await priors.go("Today");
  await expect(priors.main).not.toContainText("KO is above");

  services.closes["2026-03-06"] = "76.25000";
  await priors.page.clock.setFixedTime(daysOn(3));
  await priors.page.reload();
  await expect(priors.main.locator(".row", { hasText: "KO is above $75.00" })).toContainText(
    "It was $76.25 on Mar 6.",
  );
  expect(services.symbols).toEqual(["SPY", "KO", "SPY", "KO"]);
  await priors.page.evaluate(() => (location.hash = "#/symbols/KO"));
  await expect(priors.section("Price")).toContainText("$76.25 on Mar 6.");
  await expect(priors.main).not.toContainText("kept apart");
});

test("rates from Frankfurter join accounts in two currencies", async ({ priors, services }) => {
  services.rateErrors.push({ status: 422, json: { message: "invalid date" } });
  await hold(priors, ["SAP"], "EUR");
  await hold(priors, ["KO"]);
  await expect(priors.figure("Whole portfolio")).toContainText("€1,400.00 + $1,400.00");
  await priors.go("Today");
  await expect(priors.main).toContainText("Add exchange rates for one total");
  await turnOn(priors);
  const problem = await priors.main.locator(".notice", { hasText: "invalid date" }).innerText();
  expect.soft(problem, "the problem is told in plain words").not.toMatch(/[{}]/);
  expect(String(services.asked.at(-1))).toBe(
    "https://api.frankfurter.dev/v2/rates?base=EUR&quotes=USD&from=2024-03-06&to=2026-03-06&providers=ECB",
  );

  await priors.go("Portfolio");
  await priors.press("Missing prices");
  await priors.press("Fetch prices");
  await expect(priors.dialog).toContainText("No holding lacks a price.");
  await priors.page.keyboard.press("Escape");
  await expect(priors.figure("Whole portfolio")).toContainText("€2,520.00");
  await expect(priors.figure("Whole portfolio")).toContainText("1 USD was taken as 0.8 EUR");
});

test("each symbol is asked for on its own market, and a close far from one's own is refused", async ({
  priors,
  services,
}) => {
  services.errors.KO = [
    { json: { meta: { currency: "USD" }, values: [{ datetime: "2026-03-05", close: "7" }] } },
  ];
  await hold(priors, ["TSCO"], "GBP");
  await hold(priors, ["BRK-B", "BTC-USD", "KO"]);
  await turnOn(priors);
  await expect(priors.main).toContainText("Prices were checked for 4 of 5 symbols.");
  await expect(priors.main).toContainText("KO: Its close of 7 USD is far from your own");
  expect(services.symbols.sort()).toEqual(["BRK.B", "BTC/USD", "KO", "SPY", "TSCO"]);
  await priors.visit("symbols/TSCO");
  await expect(priors.main).toContainText("Closes in GBp from Twelve Data");
});

test("a wrong key and an outage show where the button was pressed, and are not checked", async ({
  priors,
  services,
}) => {
  await hold(priors, ["SAP"], "EUR");
  await hold(priors, ["KO"], "TWD");
  await turnOn(priors, "mistyped");
  await priors.go("Portfolio");
  await priors.press("Dismiss this message");
  await priors.press("Missing prices");
  await priors.press("Fetch prices");
  await expect(priors.dialog).toContainText("the service did not accept the key");
  await priors.page.keyboard.press("Escape");
  await expect(priors.toast).toContainText("the service did not accept the key");

  await priors.go("Settings");
  await expect(priors.main).toContainText("the European Central Bank has none for TWD");
  await expect(priors.main).not.toContainText("were checked");
  services.errors.SPY = [{ status: 503, json: {} }];
  await priors.press("Change the key");
  await priors.submit("Turn on and fetch", { "Your Twelve Data key": KEY });
  await expect(priors.toast).toContainText("SPY: the service is not working (error 503)");
  await expect(priors.main).toContainText("Prices were checked for 1 of 3 symbols.");
  await priors.page.reload();
  await expect(priors.main).toContainText("Prices were checked for 2 of 3 symbols.");
});

test("rates are fetched alone, with no key and no symbol sent", async ({ priors, services }) => {
  await hold(priors, ["SAP"], "EUR");
  await hold(priors, ["KO"]);
  await priors.press("Missing prices");
  await priors.press("Fetch rates");
  await expect(priors.dialog).toContainText("EUR, USD");
  expect(services.asked).toEqual([]);
  await priors.submit("Fetch rates");
  await expect(priors.figure("Whole portfolio")).toContainText("€2,520.00");
  expect(services.asked.map((url) => url.host)).toEqual(["api.frankfurter.dev"]);
});

test("what was ever held is fetched without dividends, from before its first trade", async ({
  priors,
  services,
}) => {
  const rows = [
    "Date,Type,Symbol,Quantity,Price,Amount,Currency",
    "2020-01-15,Buy,PEP,1,130.00,-130.00,USD",
    "2020-06-15,Sell,PEP,1,135.00,135.00,USD",
    "2026-03-04,Buy,KO,10,70.00,-700.00,USD",
  ];
  await priors.importFile("trades.csv", rows.join("\n"), { Account: "Main" });
  await turnOn(priors);
  await expect(priors.main).toContainText("Prices were checked for 3 of 3 symbols.");
  const asked = services.asked.map(({ searchParams: query }) =>
    ["symbol", "adjust", "start_date"].map((name) => query.get(name)).join(" "),
  );
  expect(asked).toEqual(["SPY all 2020-01-05", "KO splits 2024-03-06", "PEP splits 2020-01-05"]);
  await priors.go("Portfolio");
  await expect(priors.figure("Whole portfolio")).toContainText("$715.00");
});

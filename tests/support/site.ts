// A static host for dist/, under a path of its own as on a shared host.

import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

/** `PRIORS_DIST` names another copy of the site, such as an unpacked archive. */
const DIST = process.env.PRIORS_DIST ?? join(import.meta.dirname, "../../dist");

const PATH = "/some/where/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webmanifest": "application/manifest+json",
};

type Change = (name: string, text: string) => string | undefined;

export interface Site {
  url: string;
  /** From now on, serves each file with its text changed so, or not at all. */
  rewrite(change: Change): void;
  stop(): Promise<void>;
}

export async function listen(server: Server): Promise<string> {
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return `http://127.0.0.1:${String((server.address() as AddressInfo).port)}`;
}

export async function stop(server: Server): Promise<void> {
  const closed = new Promise((done) => server.close(done));
  server.closeAllConnections();
  await closed;
}

export async function host(): Promise<Site> {
  let change: Change = (_, text) => text;
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://host").pathname;
    const name = path.startsWith(PATH) ? path.slice(PATH.length) || "index.html" : "absent";
    readFile(join(DIST, name)).then(
      (bytes) => {
        const isText = !/\.(wasm|png)$/.test(name);
        const text = change(name, isText ? bytes.toString() : "");
        response.writeHead(text === undefined ? 404 : 200, {
          "content-type": TYPES[extname(name)] ?? "text/plain",
        });
        response.end(isText ? text : bytes);
      },
      () => response.writeHead(404).end(),
    );
  });
  return {
    url: (await listen(server)) + PATH,
    rewrite: (next) => {
      change = next;
    },
    stop: () => stop(server),
  };
}

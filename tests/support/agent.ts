// An agent's machine: the command line with a key and a journal folder of its own.

import { execFile } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

export const ROOT = join(import.meta.dirname, "../..");

export const run = promisify(execFile);

export class Agent {
  readonly command = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/priors");
  readonly env: Record<string, string>;

  constructor(readonly home: string) {
    this.env = { PRIORS_CONFIG: join(home, "config"), PRIORS_JOURNAL: join(home, "journal") };
  }

  async priors(...words: string[]): Promise<string> {
    await mkdir(this.home, { recursive: true });
    return (await run(this.command, words, { env: this.env, cwd: this.home })).stdout;
  }

  /** How an MCP client starts its server. */
  get server(): { command: string; args: string[]; env: Record<string, string> } {
    return { command: this.command, args: ["mcp"], env: this.env };
  }
}

// Starts the explorer and says how to start Chromium, for the tests and the timings.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";

/** Runs the binary in HANOI, or else this profile's, on a free port. */
export async function startExplorer(profile) {
  const root = path.resolve(import.meta.dirname, "../../..");
  const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  const binary = process.env.HANOI ?? path.join(target, profile, "hanoi");
  const server = spawn(binary, ["explore", "--port", "0", "--no-open"]);
  const [line] = await once(server.stdout, "data");
  return { address: `${line}`.trim(), stop: () => server.kill() };
}

const onPath = (name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name));

export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ??
    ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    // WebGL in software, for a machine without a graphics card.
    "--enable-unsafe-swiftshader",
  ],
};

/** Runs in the page, and counts WebGL's draw calls in `window.drawCalls`. */
export function countDrawCalls() {
  window.drawCalls = 0;
  for (const name of ["drawArrays", "drawElements"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...parameters) {
      window.drawCalls++;
      return draw.apply(this, parameters);
    };
  }
}

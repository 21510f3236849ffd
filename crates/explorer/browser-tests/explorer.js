// A running explorer for each test, and a failure for any console error or outside request.

import { test as base, expect } from "@playwright/test";
import { startExplorer } from "../tools/launch.js";

export { expect };

export const test = base.extend({
  address: [
    async ({ browserName: _ }, use) => {
      const { address, stop } = await startExplorer("debug");
      await use(address);
      stop();
    },
    { scope: "worker" },
  ],

  /** Opens a view, and waits until it is all there. */
  open: async ({ page, address }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(address).origin) faults.push(request.url());
    });
    await use(async (view = "") => {
      await page.goto("about:blank");
      await page.goto(`${address}#${view}`);
      await settled(page);
    });
    expect(faults).toEqual([]);
  },
});

export async function settled(page) {
  await expect(page.locator("#busy")).toBeHidden();
  await expect(page.locator("#bearing")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator("#scene")).toHaveAttribute("aria-busy", "false");
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const peg = (page, number) => page.getByRole("button", { name: `Peg ${number}:` });

/** The pixels of one of the graph's canvases. */
export const pixels = (page, id) => page.locator(id).evaluate((canvas) => canvas.toDataURL());

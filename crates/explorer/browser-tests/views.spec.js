import { readFile } from "node:fs/promises";
import { countDrawCalls } from "../tools/launch.js";
import { expect, peg, pixels, press, settled, test } from "./explorer.js";

test("a bookmark brings back the whole view", async ({ page, open }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open();
  await press(page, "More pegs");
  await expect(page.locator("#distance")).toHaveText("9");
  await page.keyboard.type("121314z");
  await press(page, "Distance");
  await press(page, "All shortest");
  await page.locator("#marks").press("ArrowLeft");
  await expect(page).toHaveURL(/turn=-12/);
  await settled(page);
  const before = [await pixels(page, "#base"), await pixels(page, "#marks")];

  await open(new URL(page.url()).hash.slice(1));
  await expect(page.locator("#place")).toHaveText("Move 2 of 3");
  await expect(peg(page, 3)).toHaveAccessibleName("Peg 3: disks 2");
  await expect(page.locator("#legend")).toContainText("22 shortest solutions of 9 moves");
  expect([await pixels(page, "#base"), await pixels(page, "#marks")]).toEqual(before);
});

test("a bad address gets a message, and a puzzle to play", async ({ page, open }) => {
  for (const [view, message] of [
    ["pegs=many", "“pegs=many” has no meaning"],
    ["disks=99", "1 to 32 disks"],
    ["from=<b>1</b>", "'<b>1</b>'"],
    ["moves=1212", "move 2 is illegal"],
  ]) {
    await open(view);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.locator("#distance")).toHaveText("15");
  }
});

test("a pasted attempt is replayed up to its illegal move", async ({ page, open }) => {
  await open("disks=3&speed=100");
  await press(page, "Attempt");
  const text = "<img src=x onerror=alert(1)>\n\n1. A -> C\n2. A -> B\n3. C -> A\n4. B -> A";
  await page.getByLabel("The attempt").fill(text);
  await press(page, "Replay");
  await expect(page.locator("#verdict")).toHaveText("Illegal");
  await expect(page.locator("#remark")).toContainText("Move 4 is illegal: disk 2 cannot go onto");
  await press(page, "First detour: 3");
  await expect(page).toHaveURL(/at=3/);
  await page.reload();
  await expect(page.getByRole("button", { name: "First illegal move: 4" })).toBeVisible();
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("a node shows its board, and can become the goal", async ({ page, open }) => {
  await open("disks=3");
  await page.locator("#marks").press("Enter");
  const state = await page.locator("#node-state").textContent();
  const { x, y, width, height } = await page.locator("#node-ring").boundingBox();
  await page.keyboard.press("Escape");
  await expect(page.locator("#node")).toBeHidden();
  await page.mouse.move(x + width / 2, y + height / 2);
  await expect(page.locator("#node-board .disk:visible")).toHaveCount(3);
  await page.mouse.click(x + width / 2, y + height / 2);
  await press(page, "Set goal");
  await expect(page.getByLabel("Goal", { exact: true })).toHaveValue(state);
  await press(page, "Use board as the goal");
  await expect(page.locator("#remark")).toHaveText("The start is the goal.");
});

test("zooming opens up a triangle of twenty disks", async ({ page, open }) => {
  await open("disks=20&mode=shortest&at=524288");
  await expect(page.locator("#distance")).toHaveText("524,287");
  await press(page, "Zoom to my state");
  await expect(async () => {
    await page.locator("#marks").press("Enter");
    expect(await page.locator("#node-state").textContent()).toBe(`${"2".repeat(19)}3`);
  }).toPass();
  await page.locator("#scrubber").press("End");
  await expect(page.locator("#remark")).toHaveText("Solved in 1,048,575 moves.");
});

test("65,536 nodes turn in three draw calls", async ({ page, open }) => {
  await page.addInitScript(countDrawCalls);
  await open("pegs=4&disks=8");
  const before = await page.evaluate(() => window.drawCalls);
  await page.locator("#marks").press("ArrowLeft");
  await expect.poll(() => page.evaluate(() => window.drawCalls)).toBe(before + 3);
});

test("five pegs turn through a fourth dimension", async ({ page, open }) => {
  await open("pegs=5&disks=2");
  const before = await pixels(page, "#base");
  await page.getByLabel("Higher dimensions").fill("40");
  await expect.poll(() => pixels(page, "#base")).not.toBe(before);
});

test("each story shows what it says", async ({ page, open }) => {
  await open();
  await page.getByRole("button", { name: "A triangle emerges" }).click();
  await expect(page.locator("#states")).toHaveText("9 states");
  for (const [story, legend, moves] of [
    ["Visit every state once", "", 80],
    ["The edge is not best", "of 5 moves", 7],
    ["Optimal, not regular", "2 not regular", 9],
  ]) {
    await page.getByRole("button", { name: story }).click();
    await expect(page.locator("#place")).toContainText(`of ${moves}`);
    await expect(page.locator("#legend")).toContainText(legend);
    await page.locator("#scrubber").press("End");
    await expect(page.locator("#remark")).toHaveText(`Solved in ${moves} moves.`);
  }
});

test("pictures are saved as SVG and PNG", async ({ page, open }) => {
  await open("pegs=4&disks=3&moves=1213&solutions=true");
  for (const [choice, mark] of [
    ["Graph as SVG", "<svg"],
    ["Board as PNG", "PNG"],
  ]) {
    await press(page, "Save");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, choice)]);
    expect((await readFile(await download.path(), "latin1")).slice(0, 80)).toContain(mark);
  }
});

import { expect, peg, pixels, press, settled, test } from "./explorer.js";

const THREE_DISKS = ["13", "12", "32", "13", "21", "23", "13"];

test("a game is won by dragging and clicking", async ({ page, open }) => {
  await open("disks=3");
  const before = await pixels(page, "#marks");
  for (const [done, [from, to]] of THREE_DISKS.entries()) {
    if (done % 2) {
      await peg(page, from).click();
      await peg(page, to).click();
    } else {
      await peg(page, from).dragTo(peg(page, to), { steps: 3 });
    }
    await expect(page.locator("#distance")).toHaveText(`${6 - done}`);
  }
  await expect(page.locator("#remark")).toHaveText("Solved in 7 moves.");
  await expect(peg(page, 3)).toHaveAccessibleName("Peg 3: disks 1, 2, 3");
  expect(await pixels(page, "#marks")).not.toBe(before);
});

test("a game is won by keys, however fast they come", async ({ page, open }) => {
  await open("disks=3");
  await page.keyboard.type(THREE_DISKS.slice(0, 6).join(""));
  await expect(page.locator("#distance")).toHaveText("1");
  await peg(page, 1).focus();
  for (const key of ["Enter", "Tab", "Tab", "Space"]) await page.keyboard.press(key);
  await expect(page.locator("#remark")).toHaveText("Solved in 7 moves.");
});

test("each move is judged, and can be undone and redone", async ({ page, open }) => {
  await open("disks=3");
  for (const [keys, effect, distance] of [
    ["12", "Sideways", "7"],
    ["23", "Closer", "6"],
    ["31", "Farther", "7"],
    ["z", "Closer", "6"],
    ["y", "Farther", "7"],
  ]) {
    await page.keyboard.type(keys);
    await expect(page.locator("#effect")).toContainText(effect);
    await expect(page.locator("#distance")).toHaveText(distance);
  }
  await press(page, "Restart");
  await expect(page.locator("#place")).toHaveText("Move 0 of 3");
});

test("an illegal move says why", async ({ page, open }) => {
  await open("disks=3&rules=linear");
  for (const [keys, why] of [
    ["2", "Peg 2 is empty."],
    ["13", "The rules allow no move from peg 1 to peg 3."],
    ["1212", "Disk 2 cannot go onto the smaller disk 1 on peg 2."],
  ]) {
    await page.keyboard.type(keys);
    await expect(page.locator("#remark")).toHaveText(why);
  }
  await expect(page.locator("#place")).toHaveText("Move 1 of 1");
});

for (const [view, length] of [
  ["from=112&to=221", 5],
  ["pegs=4&disks=5&moves=1221", 13],
  ["disks=2&rules=cyclic", 7],
]) {
  test(`hints lead to the goal in ${length} moves: ${view}`, async ({ page, open }) => {
    await open(view);
    for (let left = length; left > 0; left--) {
      await expect(page.locator("#distance")).toHaveText(`${left}`);
      await press(page, "Hint");
      await press(page, "Play it");
    }
    await expect(page.locator("#effect")).toContainText("Goal");
  });
}

test("the board plays on when the graph is too large to draw", async ({ page, open }) => {
  await open("pegs=4&disks=16");
  await expect(page.getByText("Too many states to draw")).toBeVisible();
  await expect(page.locator("#distance")).toHaveText("161");
  await page.keyboard.type("hh");
  await expect(page.locator("#distance")).toHaveText("160");
  // Off the known solution, each distance and hint comes from a search.
  await page.keyboard.type("r14124124");
  await expect(page.locator("#place")).toHaveText("Move 4 of 4");
  await settled(page);
  const distance = Number(await page.locator("#distance").textContent());
  await page.keyboard.type("hh");
  await expect(page.locator("#distance")).toHaveText(`${distance - 1}`);
});

test("rules of one's own can put the goal out of reach", async ({ page, open }) => {
  await open("disks=2");
  await page.getByRole("button", { name: "Rules" }).click();
  await page.getByLabel("From peg 1 to peg 3").uncheck();
  await expect(page.locator("#rules-name")).toHaveText("custom");
  await settled(page);
  await page.getByLabel("From peg 2 to peg 3").uncheck();
  await expect(page.locator("#remark")).toHaveText("The goal cannot be reached from here.");
});

test.describe("on a phone, in the dark, with reduced motion", () => {
  test.use({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    colorScheme: "dark",
    contextOptions: { reducedMotion: "reduce" },
  });

  test("taps move a disk, and nothing overflows or moves by itself", async ({ page, open }) => {
    await open("disks=3");
    await peg(page, 1).tap();
    await peg(page, 3).tap();
    await expect(page.locator("#distance")).toHaveText("6");
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await press(page, "Shortest");
    await expect(page.locator("#place")).toHaveText("Move 0 of 7");
    await expect(page.locator("#play")).toHaveAccessibleName("Play the moves");
  });
});

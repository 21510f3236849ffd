// Times the release build in Chromium, by the page's own clock, and checks the answers.

import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import { countDrawCalls, launchOptions, startExplorer } from "./launch.js";

/** Runs in the page: `window.until(test)` gives the time at which the test first holds. */
function watchDocument() {
  window.until = (test) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => look());
      const look = () => test() && resolve([observer.disconnect(), performance.now()][1]);
      observer.observe(document, { subtree: true, attributes: true, childList: true });
      look();
    });
  window.isReady = (id) => document.getElementById(id)?.ariaBusy === "false";
  window.drawn = window.until(() => window.isReady("scene"));
}

/** Runs in the page: plays each move or hint, and gives its time and the distance after it. */
async function play(turns) {
  const text = (id) => document.getElementById(id).textContent;
  const results = [];
  await window.until(() => window.isReady("bearing"));
  for (const keys of turns) {
    await new Promise((resolve) => setTimeout(resolve, 60));
    const [place, began] = [text("place"), performance.now()];
    for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key }));
    const ended = await window.until(() => text("place") !== place && window.isReady("bearing"));
    const distance = Number(text("distance").replaceAll(",", ""));
    results.push({ time: ended - began, distance });
  }
  return results;
}

/** Runs in the page: the script's time and the draw calls for each frame of a turn. */
async function turn() {
  const [times, request] = [[], requestAnimationFrame];
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const began = performance.now();
      draw(now);
      times.push(performance.now() - began);
    });
  const before = window.drawCalls;
  for (let frame = 0; frame < 9; frame++) {
    document.getElementById("marks").onkeydown(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
    await new Promise(request);
  }
  return { times, calls: (window.drawCalls - before) / times.length };
}

/** Opens a view in a new tab of a new server, so that nothing is cached. */
async function visit(view, work) {
  const { address, stop } = await startExplorer("release");
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    await page.addInitScript(watchDocument);
    await page.addInitScript(countDrawCalls);
    await page.goto(`${address}#${view}`);
    return await work(page, await page.evaluate(() => window.drawn));
  } finally {
    await page.close();
    stop();
  }
}

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b).map((time) => time.toFixed(1));
  console.log(`${name}: median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms`);
}

async function timeOpening(view) {
  const times = [];
  for (let run = 0; run < 5; run++) times.push(await visit(view, (_, drawn) => drawn));
  report(`opening #${view}`, times);
}

async function timeGame(view, strayMoves) {
  const turns = [...strayMoves, ...Array(20).fill("hh")];
  const results = await visit(view, (page) => page.evaluate(play, turns));
  const left = results.slice(strayMoves.length - 1).map((result) => result.distance);
  assert(left.every((distance, hints) => distance === left[0] - hints));
  report(
    `moves and hints at #${view}`,
    results.map((result) => result.time),
  );
}

const JOBS = {
  async opening() {
    await timeOpening("");
    await timeOpening("pegs=4&disks=8");
  },
  async turning() {
    const { times, calls } = await visit("pegs=4&disks=8", (page) => page.evaluate(turn));
    report(`script for a frame of ${calls} draw calls`, times);
  },
  async moves() {
    const stray = ["12", "13", "14", "21", "32", "13"];
    await timeGame("disks=12", ["12", "13", "21"]);
    await timeGame("pegs=4&disks=12", stray);
    await timeGame("pegs=4&from=142314441224&to=142114212441", ["12", "23", "34"]);
    await timeGame("pegs=4&disks=16", stray);
  },
};

const browser = await chromium.launch(launchOptions);
for (const job of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS))
  await JOBS[job]();
await browser.close();

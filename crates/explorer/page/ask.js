// The page's only way to the library. Anything that answers the same requests can replace it.

/** @import { Puzzle, Questions } from "./interface.js" */

/**
 * @template {keyof Questions} Name
 * @param {Puzzle} puzzle
 * @param {Name} name
 * @param {Questions[Name][0]} details
 * @param {AbortSignal | null} signal Aborting it cancels the search.
 * @returns {Promise<Questions[Name][1]>}
 */
export async function ask({ pegs, disks, rules, from, to }, name, details, signal = null) {
  const body = JSON.stringify({ puzzle: { pegs, disks, rules, from, to }, ask: name, ...details });
  const response = await fetch("/ask", { method: "POST", body, signal }).catch(() => {
    throw new Error("the explorer has stopped; start it again with: hanoi explore");
  });
  if (response.headers.get("content-type") !== "application/json") {
    return response.blob();
  }
  const answer = await response.json();
  signal?.throwIfAborted();
  if ("error" in answer) {
    throw new Error(answer.error);
  }
  return answer;
}

/** Runs one job at a time, where only the latest matters. */
export class Latest {
  /** @type {{ controller: AbortController, began: number } | null} */
  #running = null;
  /** @type {((signal: AbortSignal) => Promise<void>) | null} */
  #waiting = null;
  #timer = 0;

  /**
   * @param {(error: unknown) => void} fail Told of an error, unless the job was abandoned.
   * @param {number} patience Milliseconds for which a job may run on when a newer one is waiting.
   */
  constructor(fail, patience = 0) {
    this.fail = fail;
    this.patience = patience;
  }

  /** @param {(signal: AbortSignal) => Promise<void>} job */
  run(job) {
    this.#waiting = job;
    const left = this.#running ? this.#running.began + this.patience - performance.now() : 0;
    clearTimeout(this.#timer);
    if (left > 0) {
      this.#timer = setTimeout(() => this.#next(), left);
    } else {
      this.#next();
    }
  }

  stop() {
    this.#waiting = null;
    this.#next();
  }

  async #next() {
    const job = this.#waiting;
    clearTimeout(this.#timer);
    this.#running?.controller.abort();
    this.#running = this.#waiting = null;
    if (!job) return;
    const controller = new AbortController();
    this.#running = { controller, began: performance.now() };
    try {
      await job(controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) this.fail(error);
    }
    if (!controller.signal.aborted) {
      this.#running = null;
      this.#next();
    }
  }
}

/**
 * Adding dictionaries: the catalogue's offers, and the progress of imports. The helper's page shares it.
 * @import {Available, Call, ImportJob} from "../common/types.js"
 */
import { h } from "../common/dom.js";
import { counted, dotted, fileSize } from "../common/format.js";
import { notice } from "../common/notice.js";
import { toFailure } from "../common/problem.js";

const POLL_MS = 400;

export class Additions {
  element = h("div");
  #offers = h("ul", { className: "rows offers" });
  #jobs = h("ul", { className: "rows jobs" });
  /** @type {Available[]} */
  #available = [];
  /** @type {Set<string>} Names of the dictionaries on their way. */
  #busy = new Set();
  #call;
  #onAdded;

  /**
   * @param {Call} call
   * @param {() => unknown} onAdded
   */
  constructor(call, onAdded) {
    this.#call = call;
    this.#onAdded = onAdded;
    this.element.append(this.#jobs, this.#offers);
  }

  /** @param {Available[]} available */
  offer(available) {
    this.#available = available;
    const idle = available.filter(({ name }) => !this.#busy.has(name));
    this.#offers.replaceChildren(
      ...idle.map((entry) => offerRow(entry, () => this.add(entry.name, { catalogue: entry.name }))),
    );
  }

  /**
   * @param {string} name
   * @param {{catalogue: string} | FormData} body
   */
  add(name, body) {
    return this.#follow(name, this.#call("POST", "/v1/imports", { body }));
  }

  /** Pick up the imports that were running before this page opened. */
  async resume() {
    /** @type {{imports: ImportJob[]}} */
    const { imports } = await this.#call("GET", "/v1/imports");
    for (const job of imports.filter(isRunning)) {
      if (!this.#busy.has(job.name)) void this.#follow(job.name, job);
    }
  }

  /**
   * @param {string} name
   * @param {ImportJob | Promise<ImportJob>} started
   */
  async #follow(name, started) {
    const known = this.#available.find((entry) => entry.name === name)?.title;
    const row = h("li", {}, ...progress(known ?? name, "Starting…", null));
    const names = [name];
    this.#jobs.prepend(row);
    this.#busy.add(name);
    this.offer(this.#available);
    try {
      let job = await started;
      names.push(job.name);
      this.#busy.add(job.name);
      while (isRunning(job)) {
        row.replaceChildren(...jobContent(known ?? job.name, job));
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        job = await this.#call("GET", `/v1/imports/${encodeURIComponent(job.id)}`);
      }
      await this.#onAdded();
      row.replaceChildren(...jobContent(known ?? job.name, job));
    } catch (error) {
      row.replaceChildren(notice(toFailure(error), `${known ?? name} was not added`));
    }
    row.prepend(
      h("button", { type: "button", className: "plain dismiss", onclick: () => row.remove() }, "Dismiss"),
    );
    for (const finished of names) this.#busy.delete(finished);
    this.offer(this.#available);
  }
}

/** @param {ImportJob} job */
function isRunning({ state }) {
  return state === "downloading" || state === "reading";
}

/**
 * @param {Available} entry
 * @param {() => unknown} add
 */
function offerRow({ title, description, licence, bytes, origin }, add) {
  const size =
    origin === "system" ? `${fileSize(bytes)}, already on this computer` : `${fileSize(bytes)} download`;
  return h(
    "li",
    { className: "row" },
    h(
      "div",
      {},
      h("h3", {}, title),
      description && h("p", {}, description),
      h("small", {}, dotted([size, licence])),
    ),
    h("button", { type: "button", className: "button", ariaLabel: `Add ${title}`, onclick: add }, "Add"),
  );
}

/**
 * @param {string} title
 * @param {ImportJob} job
 */
function jobContent(title, job) {
  if (job.error) return [notice(job.error, `${title} was not added`)];
  const counts = `${counted(job.words, "word")}, ${counted(job.senses, "meaning")}`;
  const samples = job.preview.map(({ lemma, pos, definition }) =>
    h("li", {}, h("strong", {}, lemma), " ", pos && h("small", {}, `${pos} `), definition),
  );
  const stage = job.state === "downloading" ? "Downloading…" : `Reading… ${counts}`;
  const head =
    job.state === "done"
      ? [h("h3", { role: "status" }, `Added ${title}`), h("small", {}, counts)]
      : progress(title, stage, job.progress);
  return [...head, h("ul", { className: "preview", ariaLabel: "What was read" }, ...samples)];
}

/**
 * @param {string} title
 * @param {string} stage
 * @param {number | null} share Null where the end is not known.
 */
function progress(title, stage, share) {
  const bar = h("progress", { ariaLabel: `Adding ${title}`, ...(share !== null && { value: share }) });
  return [h("h3", {}, title), h("small", {}, stage), bar];
}

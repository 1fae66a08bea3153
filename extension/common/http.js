/** @import {CallOptions} from "./types.js" */
import { Problem } from "./problem.js";

// Chrome stops a background script whose request has waited for 30 seconds.
const TIMEOUT_MS = 25_000;

/** Something answered, but with an error or with nonsense. */
export class Refusal extends Problem {}

/**
 * One JSON request to a port of this computer. A `FormData` body is an upload, and has no time limit.
 * @template Reply
 * @param {{port: number, token?: string, version?: string}} helper `version` is the extension's.
 * @param {string} method
 * @param {string} path
 * @param {CallOptions} [options]
 * @returns {Promise<Reply>}
 */
export async function send({ port, token, version }, method, path, { body, signal, asFile } = {}) {
  const isUpload = body instanceof FormData;
  const stops = [signal, !isUpload && AbortSignal.timeout(TIMEOUT_MS)].flatMap((stop) => stop || []);
  try {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(version && { "Whichsense-Extension": version }),
        ...(body && !isUpload && { "Content-Type": "application/json" }),
      },
      body: isUpload ? body : JSON.stringify(body),
      signal: AbortSignal.any(stops),
      redirect: "manual",
      credentials: "omit",
      cache: "no-store",
    });
    if (response.ok && asFile) return /** @type {Reply} */ (await response.blob());
    const reply = await response.json();
    if (response.ok) return reply;
    throw typeof reply?.error?.message === "string"
      ? new Refusal(String(reply.error.code), reply.error.message)
      : badReply(port);
  } catch (error) {
    throw signal?.aborted ? error : explain(error, port);
  }
}

/**
 * @param {unknown} error
 * @param {number} port
 */
function explain(error, port) {
  if (error instanceof Problem) return error;
  if (error instanceof SyntaxError) return badReply(port);
  if (error instanceof DOMException && error.name === "TimeoutError") {
    return new Problem("helper_slow", "Try again in a moment, or restart it with `whichsense serve`.");
  }
  return new Problem(
    "helper_not_running",
    "Run `whichsense serve` in a terminal, then try again. `whichsense service install` starts it at every login.",
  );
}

/** @param {number} port */
function badReply(port) {
  return new Refusal("bad_reply", `The reply from port ${port} could not be read. Restart the helper.`);
}

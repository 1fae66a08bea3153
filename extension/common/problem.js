/** @import {Failure} from "./types.js" */

/** A failure that the reader can act on. Commands in the message stand between backticks. */
export class Problem extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * An error as plain data, which can travel in a message.
 * @param {unknown} error
 * @returns {Failure}
 */
export function toFailure(error) {
  if (error instanceof Problem) return { code: error.code, message: error.message };
  return { code: "unexpected", message: `${error}. Reload the page and try again.` };
}

/** The shapes of the helper's replies, and of the messages inside the extension. */

/**
 * @typedef {{word: string, before: string, after: string, topic?: string, site?: string,
 *   private?: boolean, explain?: boolean}} LookupRequest
 * @typedef {{dictionary: string, id: string, definition: string, labels: string[],
 *   examples: string[]}} Source
 * @typedef {{lemma: string, pos: string, definition: string, probability: number, example: string,
 *   labels: string[], synonyms: string[], pronunciation: string, sources: Source[],
 *   clues: string[]}} Meaning
 * @typedef {{dictionary: string, lemma: string, pos: string, text: string}} Translation
 * @typedef {Record<string, {title: string, credit: string}>} Credits
 * @typedef {{word: string, senses: Meaning[], translations: Translation[], suggestions: string[],
 *   dictionaries: Credits}} LookupReply
 * @typedef {{code: string, message: string}} Failure
 * @typedef {{reply: LookupReply} | {error: Failure}} Outcome
 */

/**
 * @typedef {{version: string, home: string, extension: {chrome: string, firefox: string},
 *   dictionaries: string[]}} Status
 * @typedef {{name: string, title: string, licence: string, credit: string, kind: string,
 *   bilingual: boolean, words: number, senses: number, bytes: number, enabled: boolean,
 *   builtin: boolean, preferred: boolean, preferred_sites: string[]}} Installed
 * @typedef {{name: string, title: string, description: string, licence: string, bytes: number,
 *   origin: "download" | "system"}} Available
 * @typedef {{installed: Installed[], available: Available[]}} Listing
 * @typedef {{id: string, name: string, state: "downloading" | "reading" | "done" | "failed",
 *   progress: number | null, words: number, senses: number,
 *   preview: {lemma: string, pos: string, definition: string}[], error: Failure | null}} ImportJob
 */

/**
 * @typedef {{port: number, token: string}} Pairing
 * @typedef {{body?: object, signal?: AbortSignal, asFile?: boolean}} CallOptions
 * @typedef {<Reply>(method: string, path: string, options?: CallOptions) => Promise<Reply>} Call
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

/**
 * What a frame too small for the card asks of the top frame. A `path` names a frame by its index
 * in each of its ancestors.
 * @typedef {{do: "locate", path: number[]}
 *   | {do: "show", path: number[], boxes: Box[], request: LookupRequest, outcome: Outcome | null}
 *   | {do: "release" | "close" | "expand"}} FrameMessage
 * @typedef {{type: "pair", token: string} | {type: "options"}
 *   | {type: "frames", message: FrameMessage}} BackgroundMessage
 */

export {};

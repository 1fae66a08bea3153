/** The shapes of the helper's replies, and of the messages inside the extension. */

/**
 * @typedef {{word: string, before: string, after: string, topic?: string, site?: string,
 *   private?: boolean, explain?: boolean}} LookupRequest
 * @typedef {{dictionary: string, id: string, definition: string, labels: string[],
 *   examples: string[]}} Source
 * @typedef {{lemma: string, pos: string, definition: string, probability: number, example: string,
 *   labels: string[], synonyms: string[], pronunciation: string, sources: Source[],
 *   clues: string[], related: string[], rare: boolean, correction: number | null}} Meaning
 * @typedef {{dictionary: string, lemma: string, pos: string, text: string}} Translation
 * @typedef {Record<string, {title: string, credit: string}>} Credits
 * @typedef {{word: string, senses: Meaning[], translations: Translation[], suggestions: string[],
 *   dictionaries: Credits}} LookupReply
 * @typedef {{code: string, message: string}} Failure
 * @typedef {{reply: LookupReply, site: string, isPrivate: boolean}} Answer
 * @typedef {Answer | {error: Failure}} Outcome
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
 * A passing card follows the pointer, a pinned one stays until dismissed, and a focused one also takes the keys.
 * @typedef {"passing" | "pinned" | "focused"} Manner
 * @typedef {{request: LookupRequest, outcome: Outcome | null, manner: Manner}} View
 *   The outcome is null while the helper is still working.
 */

/**
 * Between a frame and the top frame, which draws its card. A `path` names a frame by its index in
 * each of its ancestors, and a `loan` names one card.
 * @typedef {{do: "locate", path: number[]}
 *   | {do: "show", loan: number, path: number[], boxes: Box[], view: View}
 *   | {do: "press" | "step", loan: number, key: string}
 *   | {do: "release" | "close" | "closed", loan: number}} FrameMessage
 * @typedef {FrameMessage | {do: "look-up"}} ContentMessage
 * @typedef {{do: "save" | "pick", request: LookupRequest, meaning: Meaning}
 *   | {do: "unsave" | "unpick", id: number} | {do: "fetch", request: LookupRequest}} Deed
 * @typedef {{type: "pair", token: string} | {type: "options"} | {type: "site"}
 *   | {type: "deed", deed: Deed} | {type: "frames", message: FrameMessage}} BackgroundMessage
 */

export {};

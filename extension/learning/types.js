/** The shapes of the helper's replies about learning. */

/**
 * @typedef {{allowed: boolean, paused: boolean, source: "wikipedia" | "searxng" | "corpus",
 *   address: string, contact: string, wiktionary: boolean}} LearningSettings
 * @typedef {{word: string, hovers: number, attempts: number, problem: string}} Job
 * @typedef {{state: "not_allowed" | "paused" | "held" | "learning" | "idle", settings: LearningSettings,
 *   hosts: string[], imported: {name: string, title: string, shared: boolean}[],
 *   hold: {until: number, problem: string} | null, waiting: number, queue: Job[], learned: number,
 *   latest: string[]}} Overview
 * @typedef {(method: string, path: string, body?: object) => Promise<void>} Change
 */

/**
 * @typedef {[dictionary: string, id: string]} SenseId
 * @typedef {[start: SenseId, end: SenseId, closesTriangle: boolean]} Arc
 * @typedef {{lemma: string, pos: string, definition: string, signature: string[], rare: boolean,
 *   sources: {dictionary: string, id: string, definition: string}[],
 *   links: {triangulated: boolean, pages: string}[]}} LearnedSense
 * @typedef {{word: string, senses: LearnedSense[], dictionaries: Record<string, string>,
 *   account: {method: string, source: string, queries: number, pages: number, arcs: Arc[],
 *   changes: [SenseId, SenseId, string][]}}} Lesson
 */

export {};

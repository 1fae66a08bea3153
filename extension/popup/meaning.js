/**
 * @import {Credits, Meaning, Source, Translation} from "../common/types.js"
 * @import {Sheet} from "./card.js"
 */
import { h } from "../common/dom.js";
import { dotted } from "../common/format.js";
import { splitAround, wordSpans } from "../content/text/span.js";
import { actions, picked, sayButton } from "./actions.js";
import { button } from "./controls.js";

export const SURE = 0.8;
const MOST_SYNONYMS = 4;
const MOST_RELATED = 5;

/**
 * @param {Meaning} meaning
 * @param {Sheet} sheet
 */
export function fullMeaning(meaning, sheet) {
  const { lemma, pos, pronunciation, example, correction } = meaning;
  const { senses, dictionaries } = sheet.reply;
  const first = senses[0] === meaning ? undefined : senses[0];
  const soundsNew = lemma !== first?.lemma || pronunciation !== first.pronunciation;
  return h(
    "li",
    { className: "meaning" },
    h(
      "div",
      { className: "head" },
      h("span", { className: "lemma" }, lemma),
      pos && h("span", { className: "pos" }, pos),
      soundsNew && pronunciation && h("span", { className: "pronunciation" }, pronunciation),
      soundsNew && sayButton(meaning, sheet),
      senses.length > 1 && odds(meaning.probability),
    ),
    h("p", { className: "definition" }, ...labelsOf(meaning), ...linked(meaning.definition, sheet)),
    example && h("p", { className: "example" }, ...linked(example, sheet)),
    wordList("Similar", meaning.synonyms.slice(0, MOST_SYNONYMS), sheet, sheet.request),
    wordList("Often near", meaning.related.slice(0, MOST_RELATED), sheet),
    correction !== null && picked(correction, sheet),
    actions(meaning, sheet),
    sources(meaning.sources, dictionaries),
  );
}

/**
 * One line, which opens into the full meaning.
 * @param {Meaning} meaning
 * @param {Sheet} sheet
 */
export function briefMeaning(meaning, sheet) {
  const open = () => {
    const hadFocus = line.matches(":focus");
    const full = fullMeaning(meaning, sheet);
    // The line may have gained its clues.
    full.querySelector(".actions")?.before(...item.querySelectorAll(".clues"));
    item.replaceWith(full);
    full.scrollIntoView({ block: "nearest" });
    if (hadFocus) full.querySelector("button")?.focus();
  };
  const line = button(
    { onclick: open, ariaExpanded: "false" },
    meaning.lemma !== sheet.reply.senses[0]?.lemma && h("span", { className: "lemma" }, meaning.lemma),
    meaning.pos && h("span", { className: "pos" }, meaning.pos),
    h("span", { className: "definition" }, ...labelsOf(meaning), meaning.definition),
  );
  const item = h("li", { className: "meaning brief" }, line);
  return item;
}

/**
 * A text whose words can each be clicked, to be looked up in that text.
 * @param {string} text
 * @param {Sheet} sheet
 */
function linked(text, sheet) {
  let done = 0;
  const parts = wordSpans(text).flatMap((span) => {
    const gap = text.slice(done, span.start);
    done = span.end;
    const onclick = () => sheet.visit(splitAround(text, span));
    return [gap, h("span", { className: "word", onclick }, text.slice(span.start, span.end))];
  });
  return [...parts, text.slice(done)];
}

/**
 * @param {string} name
 * @param {string[]} words
 * @param {Sheet} sheet
 * @param {{before: string, after: string}} [around] The sentence that the words could stand in.
 */
function wordList(name, words, sheet, around = { before: "", after: "" }) {
  const links = words.flatMap((word, index) => [
    index > 0 && ", ",
    h("span", { className: "word", onclick: () => sheet.visit({ ...around, word }) }, word),
  ]);
  return words.length > 0 && h("p", { className: "word-list" }, h("small", {}, `${name}: `), ...links);
}

/** @param {Meaning} meaning */
function labelsOf(meaning) {
  return labels(meaning.rare ? [...meaning.labels, "seldom seen"] : meaning.labels);
}

/** @param {string[]} words Of the sentence. */
export function clues(words) {
  if (!words.length) {
    return h(
      "p",
      { className: "clues" },
      "No one word decided it. The whole sentence counts, and so does how common the meaning is.",
    );
  }
  return h(
    "p",
    { className: "clues" },
    "Clues in the sentence: ",
    ...words.flatMap((word) => [h("mark", {}, word), " "]),
  );
}

/**
 * @param {Translation[]} entries
 * @param {Credits} credits
 */
export function translations(entries, credits) {
  const items = entries.map(({ dictionary, lemma, pos, text }) => {
    const origin = dotted([lemma, pos, credits[dictionary]?.title ?? dictionary]);
    return h(
      "li",
      {},
      h("p", { dir: "auto" }, text),
      h("small", { title: credits[dictionary]?.credit ?? "" }, origin),
    );
  });
  return h("section", { className: "translations" }, h("h2", {}, "Translations"), h("ul", {}, ...items));
}

/** @param {number} probability */
function odds(probability) {
  const [name, strength] =
    probability >= SURE
      ? ["Very likely", 3]
      : probability >= 0.5
        ? ["Likely", 2]
        : probability >= 0.1
          ? ["Possible", 1]
          : ["Less likely", 0];
  const title = `About ${Math.min(99, Math.max(1, Math.round(probability * 100)))} in 100 that this is the meaning here`;
  const bars = [1, 2, 3].map((bar) => h("i", { className: bar <= strength ? "lit" : "" }));
  return h("span", { className: "odds", title }, h("span", { className: "bars" }, ...bars), name);
}

/** @param {string[]} names */
function labels(names) {
  return names.flatMap((name) => [h("span", { className: "label" }, name), " "]);
}

/**
 * @param {Source[]} list
 * @param {Credits} credits
 */
function sources(list, credits) {
  const groups = [...Map.groupBy(list, (source) => source.dictionary)].map(([name, senses]) => ({
    ...(credits[name] ?? { title: name, credit: "" }),
    senses,
  }));
  const wordings = groups.map(({ title, credit, senses }) =>
    h(
      "div",
      { className: "source" },
      h("strong", {}, title),
      ...senses.flatMap((sense) => [
        h("p", {}, ...labels(sense.labels), sense.definition),
        ...sense.examples.slice(0, 2).map((example) => h("p", { className: "example" }, example)),
      ]),
      credit && h("small", {}, credit),
    ),
  );
  const titles = groups.map(({ title }) => title);
  return h(
    "details",
    { className: "sources" },
    h("summary", { title: dotted(titles) }, titles.length > 1 ? `${titles.length} dictionaries` : titles[0]),
    ...wordings,
  );
}

/** @import {Credits, Meaning, Source, Translation} from "../common/types.js" */
import { h } from "../common/dom.js";
import { dotted } from "../common/format.js";

export const SURE = 0.8;
const MOST_SYNONYMS = 4;

/**
 * @param {Meaning} meaning
 * @param {Credits} credits
 * @param {boolean} hasRivals A word's only meaning needs no odds.
 */
export function fullMeaning(meaning, credits, hasRivals) {
  const synonyms = meaning.synonyms.slice(0, MOST_SYNONYMS).join(", ");
  return h(
    "li",
    { className: "meaning" },
    h(
      "div",
      { className: "head" },
      h("span", { className: "lemma" }, meaning.lemma),
      meaning.pos && h("span", { className: "pos" }, meaning.pos),
      meaning.pronunciation && h("span", { className: "pronunciation" }, meaning.pronunciation),
      hasRivals && odds(meaning.probability),
    ),
    h("p", { className: "definition" }, ...labels(meaning.labels), meaning.definition),
    meaning.example && h("p", { className: "example" }, meaning.example),
    synonyms && h("p", { className: "synonyms" }, h("span", {}, "Similar: "), synonyms),
    sources(meaning.sources, credits),
  );
}

/**
 * One line, which opens into the full meaning.
 * @param {Meaning} meaning
 * @param {Credits} credits
 * @param {string} leadingLemma Not repeated.
 */
export function briefMeaning(meaning, credits, leadingLemma) {
  const open = () => {
    const hadFocus = button.matches(":focus");
    const full = fullMeaning(meaning, credits, true);
    // The line may have gained its clues.
    full.lastElementChild?.before(...item.querySelectorAll(".clues"));
    item.replaceWith(full);
    if (hadFocus) full.querySelector("summary")?.focus();
  };
  const button = h(
    "button",
    { type: "button", onclick: open, ariaExpanded: "false" },
    meaning.lemma !== leadingLemma && h("span", { className: "lemma" }, meaning.lemma),
    meaning.pos && h("span", { className: "pos" }, meaning.pos),
    h("span", { className: "definition" }, ...labels(meaning.labels), meaning.definition),
  );
  const item = h("li", { className: "meaning brief" }, button);
  return item;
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
    ...words.map((word) => h("mark", {}, word)),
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
  return names.map((name) => h("span", { className: "label" }, name));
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
  return h(
    "details",
    { className: "sources" },
    h("summary", {}, dotted(groups.map(({ title }) => title))),
    ...wordings,
  );
}

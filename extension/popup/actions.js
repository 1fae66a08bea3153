/**
 * What the reader can do with one meaning: hear it, save it, and pick it as the right one.
 * @import {Meaning} from "../common/types.js"
 * @import {Sheet} from "./card.js"
 */
import { h } from "../common/dom.js";
import { toFailure } from "../common/problem.js";
import { button } from "./controls.js";
import { KEYS } from "./keys.js";
import { speak } from "./speech.js";

/**
 * @param {Meaning} meaning
 * @param {Sheet} sheet
 */
export function sayButton({ lemma }, sheet) {
  const title = `Say “${lemma}”`;
  return button({
    className: "say",
    icon: "speaker",
    title,
    ariaLabel: title,
    onclick: () => say(lemma, sheet),
  });
}

/**
 * @param {Meaning} meaning
 * @param {Sheet} sheet
 */
export function actions(meaning, sheet) {
  const mayKeep = !sheet.isPrivate;
  const mayPick =
    mayKeep && sheet.site !== "" && meaning !== sheet.reply.senses[0] && meaning.correction === null;
  const pick = async () =>
    (await sheet.perform({ do: "pick", request: sheet.request, meaning })) && sheet.refresh();
  const read = () => say(`${meaning.lemma}. ${meaning.definition}`, sheet);
  return h(
    "div",
    { className: "actions" },
    mayPick &&
      button(
        { className: "pick", icon: "check", title: "Favour it on this site", onclick: pick },
        "This one fits",
      ),
    button({ className: "read", key: KEYS.read, onclick: read }, "Listen"),
    mayKeep && saveButton(meaning, sheet),
  );
}

/**
 * @param {number} id Of the correction.
 * @param {Sheet} sheet
 */
export function picked(id, sheet) {
  const undo = async () => (await sheet.perform({ do: "unpick", id })) && sheet.refresh();
  const mayUndo = !sheet.isPrivate;
  return h(
    "p",
    { className: "picked" },
    "Your pick on this site",
    mayUndo && button({ className: "undo", onclick: undo }, "Undo"),
  );
}

/**
 * @param {Meaning} meaning
 * @param {Sheet} sheet
 */
function saveButton(meaning, sheet) {
  const label = h("span");
  let isBusy = false;
  const draw = () => {
    const isSaved = sheet.saved.has(meaning);
    label.textContent = isSaved ? "Saved" : "Save";
    element.classList.toggle("saved", isSaved);
  };
  const toggle = async () => {
    const id = sheet.saved.get(meaning);
    /** @type {{id?: number} | undefined} */
    const reply = await sheet.perform(
      id ? { do: "unsave", id } : { do: "save", request: sheet.request, meaning },
    );
    if (!reply) return;
    if (reply.id) sheet.saved.set(meaning, reply.id);
    else sheet.saved.delete(meaning);
    draw();
    sheet.announce(reply.id ? `Saved ${meaning.lemma}` : `Removed ${meaning.lemma} from the saved words`);
  };
  const onclick = async (/** @type {MouseEvent} */ event) => {
    // The second half of a double-click would take the first back.
    if (isBusy || event.detail > 1) return;
    isBusy = true;
    await toggle();
    isBusy = false;
  };
  const element = button({ className: "save", icon: "bookmark", key: KEYS.save, onclick }, label);
  draw();
  return element;
}

/**
 * @param {string} text
 * @param {Sheet} sheet
 */
function say(text, sheet) {
  return speak(text).catch((error) => sheet.complain(toFailure(error)));
}

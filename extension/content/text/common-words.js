/** @import {Word} from "./word.js" */
import { loadText } from "../../common/resources.js";

/** @returns {Promise<(word: Word) => boolean>} Tells the words worth stopping at from "the" and its kind. */
export async function loadWordFilter() {
  const functionWords = new Set(JSON.parse(await loadText("function_words.json")));
  return ({ text: { word } }) =>
    word.length > 1 && !functionWords.has(word.toLowerCase().replace(/[’ʼ]/g, "'"));
}

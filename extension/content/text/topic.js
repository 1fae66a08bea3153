import { lineage } from "../../common/tree.js";

const HEADING = "h1, h2, h3, h4, h5, h6";
// A heading further up than this says little about the word, and the search stays cheap.
const MOST_STEPS = 300;
const LONGEST_LINE = 200;

/**
 * The page's title and the headings that an element stands under, one on each line.
 * @param {Element} element
 */
export function topicOf(element) {
  const headings = [];
  let level = "h7";
  let steps = 0;
  for (const ancestor of lineage(element)) {
    let sibling = ancestor.previousElementSibling;
    for (; sibling && steps++ < MOST_STEPS; sibling = sibling.previousElementSibling) {
      const heading = headingOf(sibling);
      if (heading && heading.localName < level && heading.checkVisibility()) {
        level = heading.localName;
        headings.unshift(heading.innerText);
      }
    }
  }
  return [document.title, ...headings]
    .map((line) => line.replace(/\s+/g, " ").trim().slice(0, LONGEST_LINE).toWellFormed())
    .filter(Boolean)
    .join("\n");
}

/**
 * Sites wrap headings with a link or a byline. A wrapper that also holds paragraphs is another section.
 * @param {Element} element
 */
function headingOf(element) {
  const isWrapper =
    element.matches("header, hgroup") ||
    (element.matches("div") && element.childElementCount <= 3 && !element.querySelector(":scope > p"));
  const candidates = isWrapper ? [...element.children] : [element];
  return candidates.filter((found) => found instanceof HTMLElement).find((found) => found.matches(HEADING));
}

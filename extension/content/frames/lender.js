/**
 * The top frame's side of drawing cards for the frames inside it.
 * @import {FrameMessage} from "../../common/types.js"
 * @import {Popup} from "../../popup/popup.js"
 */
import { frameElement, tellFrames } from "./locate.js";

/**
 * @param {Popup} popup
 * @returns {(message: FrameMessage) => Promise<void>}
 */
export function lend(popup) {
  /** @type {number | undefined} */
  let current;

  return async (message) => {
    if (message.do === "locate") return;
    const { loan } = message;
    if (message.do === "show") {
      const element = frameElement(message.path[0]);
      const onClose = () => {
        if (current === loan) current = undefined;
        void tellFrames({ do: "closed", loan });
      };
      const onStep = (/** @type {string} */ key) => tellFrames({ do: "step", loan, key });
      current = loan;
      if (element) await popup.show({ boxes: message.boxes, element }, message.view, { onClose, onStep });
    } else if (loan === current) {
      if (message.do === "press") popup.press(message.key);
      if (message.do === "release" || message.do === "close") popup[message.do]();
    }
  };
}

// All that a page pays for while it loads. The rest is imported when the reader first points at it.
if (!Object.hasOwn(globalThis, "whichsense")) {
  // A page that is loading while the extension is installed gets this script twice.
  Object.assign(globalThis, { whichsense: true });
  const WAKING = ["pointermove", "pointerdown"];
  const KEPT = [...WAKING, "pointerup", "pointerout", "dblclick", "keydown"];

  /** @type {Promise<typeof import("./main.js")> | undefined} */
  let loading;
  /** @type {Map<string, Event>} */
  const missed = new Map();

  const load = () => {
    if (loading) return loading;
    /** @type {Promise<typeof import("./main.js")>} */
    const started = import(chrome.runtime.getURL("content/main.js")).then(async (main) => {
      await main.start(missed);
      // A frame that was rewritten meanwhile is waiting again.
      if (loading === started) for (const type of KEPT) removeEventListener(type, keep, true);
      return main;
    });
    return (loading = started);
  };

  /** @param {Event} event */
  const keep = (event) => {
    if (!event.isTrusted || !chrome.runtime?.id || !(loading || WAKING.includes(event.type))) return;
    missed.delete(event.type);
    missed.set(event.type, event);
    void load();
  };

  const wait = () => {
    loading = undefined;
    for (const type of KEPT) addEventListener(type, keep, { capture: true, passive: true });
  };
  wait();
  // E-book readers and editors fill their frames with document.write, which drops every listener.
  if (window !== top) new MutationObserver(wait).observe(document, { childList: true });

  /** @param {Partial<import("../common/types.js").ContentMessage>} message */
  const concernsThisFrame = (message) => {
    if (message.do !== "look-up") return message.do && (loading || window === top || window.length > 0);
    const isPassedOn = document.activeElement?.matches("iframe, frame");
    return !isPassedOn && (window === top || document.hasFocus());
  };

  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    if (!concernsThisFrame(message)) return false;
    void load().then(({ receive }) => receive(message, respond));
    return true;
  });
}

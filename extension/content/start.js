// All that a page pays for while it loads. The rest is imported when the pointer first moves there.
{
  /** @type {Promise<typeof import("./main.js")> | undefined} */
  let loading;
  const load = () => (loading ??= import(chrome.runtime.getURL("content/main.js")));

  /** @type {PointerEvent} */
  let latest;
  /** @param {PointerEvent} event */
  const wake = async (event) => {
    if (!event.isTrusted || !chrome.runtime.id) return;
    latest = event;
    const { start } = await load();
    await start(() => latest);
    removeEventListener("pointermove", wake, true);
  };
  addEventListener("pointermove", wake, { capture: true, passive: true });

  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    if (window.length === 0) return false;
    void load().then(({ serveFrame }) => serveFrame(message, respond));
    return true;
  });
}

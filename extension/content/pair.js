// Runs on the front page of local servers, and acts only where the address carries a token.
// The page learns the result from an attribute, and nothing about any other pairing.
{
  const readToken = () => new URLSearchParams(location.hash.slice(1)).get("token");

  const offer = async () => {
    const token = readToken();
    if (!token || !chrome.runtime.id) return;
    document.documentElement.dataset.pairing = await chrome.runtime.sendMessage({ type: "pair", token });
  };

  /** @param {Event} event */
  const offerAgain = (event) => event.isTrusted && !document.hidden && offer();
  addEventListener("hashchange", offerAgain);
  document.addEventListener("visibilitychange", offerAgain);

  addEventListener("click", (event) => {
    const wantsOptions = event.target instanceof Element && event.target.closest("[data-opens-options]");
    if (event.isTrusted && wantsOptions && readToken()) void chrome.runtime.sendMessage({ type: "options" });
  });

  void offer();
}

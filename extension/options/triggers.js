/** @import {Settings} from "../common/settings.js" */
import { byId } from "../common/dom.js";
import { saveSettings, watchSettings } from "../common/settings.js";

export async function editTriggers() {
  const rest = byId("rest", HTMLInputElement);
  const restDelay = byId("rest-delay", HTMLSelectElement);
  const modifier = byId("modifier", HTMLSelectElement);

  await watchSettings((settings) => {
    rest.checked = settings.rest;
    restDelay.value = String(settings.restDelay);
    restDelay.disabled = !settings.rest;
    modifier.value = settings.modifier;
  });
  byId("triggers", HTMLFormElement).onchange = () =>
    saveSettings({
      rest: rest.checked,
      restDelay: Number(restDelay.value),
      modifier: /** @type {Settings["modifier"]} */ (modifier.value),
    });
}

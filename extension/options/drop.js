import { byId } from "../common/dom.js";

/**
 * Take files that are chosen, or dropped anywhere on the page.
 * @param {(name: string, upload: FormData) => unknown} add
 */
export function acceptFiles(add) {
  const zone = byId("drop", HTMLElement);
  const input = byId("files", HTMLInputElement);

  /** @param {FileList | null | undefined} list */
  const take = (list) => {
    const files = [...(list ?? [])];
    const upload = new FormData();
    for (const file of files) upload.append("files", file);
    if (files[0]) add(files[0].name, upload);
  };

  /** @param {DragEvent} event */
  const onDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("ready", event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  addEventListener("dragover", onDrag);
  addEventListener("dragleave", onDrag);
  addEventListener("drop", onDrag);

  input.onchange = () => {
    take(input.files);
    // So that the same file can be chosen again, once it is mended.
    input.value = "";
  };
}

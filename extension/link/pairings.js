/**
 * Where pairings are kept: the extension's own IndexedDB. Content scripts share a process with web
 * pages and can read `storage.local`, but not this.
 * @import {Pairing} from "../common/types.js"
 * @typedef {"current" | "offered"} Slot An offered pairing waits for the reader's click.
 */

const VERSION = 1;
const STORE = "pairings";

/** @type {Promise<IDBDatabase> | undefined} Kept open, since every lookup reads it. */
let opened;

/**
 * @param {Slot} slot
 * @returns {Promise<Pairing | undefined>}
 */
export function readPairing(slot) {
  return transact("readonly", (store) => store.get(slot));
}

/**
 * @param {Slot} slot
 * @param {Pairing | undefined} pairing Undefined empties the slot.
 */
export async function writePairing(slot, pairing) {
  await transact("readwrite", (store) => store.put(pairing, slot));
}

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} act
 * @returns {Promise<Result>}
 */
async function transact(mode, act) {
  const transaction = (await (opened ??= open())).transaction(STORE, mode);
  const request = act(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("whichsense", VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => {
      opened = undefined;
      reject(opening.error);
    };
    opening.onsuccess = () => {
      opening.result.onclose = () => (opened = undefined);
      resolve(opening.result);
    };
  });
}

/** Saves in `localStorage`, and save files that the player downloads and picks. */
import { messageOf } from '../base/errors';
import type { InputQueue } from '../core/input-queue';
import { SaveStore } from '../core/saves/store';
import type { SaveOutput } from '../core/saves/saves';
import { download, pickTextFile } from './files';

/** Above what `localStorage` holds in any browser. */
const MAX_FILE_BYTES = 32e6;

export function createStorage(id: string, queue: InputQueue): SaveOutput {
  // Merely naming `localStorage` throws where it is forbidden, so each call does.
  const store = new SaveStore(id, {
    keys: () => Object.keys(localStorage),
    get: (key) => localStorage.getItem(key),
    set: (key, value) => localStorage.setItem(key, value),
    remove: (key) => localStorage.removeItem(key),
  });
  queue.set({ persistent: store.persistent });
  return {
    read: (slot) => store.read(slot),
    write(slot, json) {
      store.write(slot, json);
      queue.set({ persistent: store.persistent });
    },
    exportFile: () => download(`${id}-saves.json`, new Blob([store.exportText()])),
    async importFile() {
      try {
        store.importText(await pickTextFile(MAX_FILE_BYTES));
        queue.set({
          persistent: store.persistent,
          imported: { ok: true, message: 'Saves imported.' },
        });
      } catch (error) {
        queue.set({ imported: { ok: false, message: messageOf(error) } });
      }
    },
  };
}

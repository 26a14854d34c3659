/** Saves in `localStorage`, with the files, notices and questions that go with them. */
import type { Changes, Host, Queue } from '../core/host';
import { NOTICES, type Notice } from '../saves/notices';
import { encodeFile } from '../saves/record';
import type { ImportResult, SaveOutput } from '../core/saves';
import type { KeyValueStore } from '../saves/storage';
import { SaveStore } from '../saves/store';
import { importSaves, restoreSaves, type Ask } from '../saves/transfer';
import { download, pickTextFile } from './files';
import { createNotices, type Offer } from './notices';
import type { Stage } from './stage';

/** Above what `localStorage` holds in any browser. */
const MAX_FILE_BYTES = 32e6;

// Merely naming `localStorage` throws where it is forbidden, so each call names it.
const LOCAL_STORAGE: KeyValueStore = {
  keys: () => Object.keys(localStorage),
  get: (key) => localStorage.getItem(key),
  set: (key, value) => localStorage.setItem(key, value),
  remove: (key) => localStorage.removeItem(key),
};

function fault(error: Error): void {
  if (import.meta.env.DEV) throw error;
  console.error(error);
}

/** WebKit lets a frame of another site save, and drops it all as the browser closes. No API says so. */
function isTemporary(): boolean {
  const isWebKit = navigator.vendor.startsWith('Apple');
  return isWebKit && [...location.ancestorOrigins].some((origin) => origin !== location.origin);
}

const dateOf = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export function createStorage(
  id: string,
  stage: Stage,
  ask: Ask,
  queue: Queue,
  signal: AbortSignal,
): Pick<Host, 'saves' | 'poll'> {
  const notices = createNotices(stage);
  let lastResult = '';
  const store = new SaveStore({ id, store: LOCAL_STORAGE, now: Date.now, tell, fault });
  queue.set({ temporary: isTemporary() });
  addEventListener('storage', () => store.refresh(), { signal });

  function tell({ text, offersRestore }: Notice): void {
    const offer: Offer = {
      label: 'Restore…',
      accept: restore,
      decline: () => store.storage.markSeen(),
    };
    notices.show(text, offersRestore ? offer : undefined);
  }

  function finish(imported: ImportResult, offersRestore: boolean): void {
    queue.send('imported', imported);
    notices.forget(lastResult);
    lastResult = imported.message;
    tell({ text: imported.message, offersRestore });
  }

  async function restore(): Promise<void> {
    notices.clear();
    finish(await restoreSaves(store, ask, dateOf, stage.translate), false);
  }

  async function importFile(): Promise<void> {
    const result = await importSaves(store, id, pickTextFile(stage.root, MAX_FILE_BYTES), ask);
    finish(result, result.ok && store.storage.copies().some(({ seen }) => !seen));
  }

  const saves: SaveOutput = {
    read: (slot) => store.read(slot),
    write: (slot, json) => store.write(slot, json),
    delete: (slot) => store.delete(slot),
    exportFile: () => download(`${id}-saves.json`, new Blob([encodeFile(id, store.contents())])),
    importFile,
    restore,
  };

  function poll(): Changes | undefined {
    const changes = store.poll(queue.take());
    if (changes?.persistent) {
      for (const { text } of [NOTICES.idleTab, NOTICES.full, NOTICES.blocked]) notices.forget(text);
    }
    return changes;
  }
  return { saves, poll };
}

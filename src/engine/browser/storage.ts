/** Saves in `localStorage` or with the platform, with the files, notices and questions that go with them. */
import type { Changes, Host, Queue } from '../core/host';
import { NOTICES, type Notice } from '../saves/notices';
import { encodeFile } from '../saves/record';
import type { SaveOutput } from '../core/slots';
import { prefixOf, type KeyValueStore } from '../saves/storage';
import { SaveStore } from '../saves/store';
import { Transfer, type Ask } from '../saves/transfer';
import { download, pickTextFile } from './files';
import { createNotices, type Offer } from './notices';
import type { Stored } from './platform/link';
import { TextStore } from './platform/text-store';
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

/** A game that moves to a platform's storage starts there with what this browser has. */
function bringLocalSaves(id: string, to: KeyValueStore): void {
  try {
    const keys = LOCAL_STORAGE.keys().filter((key) => key.startsWith(prefixOf(id)));
    for (const key of keys) to.set(key, LOCAL_STORAGE.get(key)!);
  } catch (error) {
    console.warn(error);
  }
}

const dateOf = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export function createStorage(
  id: string,
  stage: Stage,
  ask: Ask,
  queue: Queue,
  stored: Stored | undefined,
  signal: AbortSignal,
): Pick<Host, 'saves' | 'poll'> & { sendNow(): void } {
  const notices = createNotices(stage);
  const remote =
    stored &&
    new TextStore(id, stored, {
      onMerge: (overtaken) => store.refresh(overtaken),
      onFail: () => tell(NOTICES.notSent),
    });
  if (remote?.refusal === NOTICES.notLoaded) tell(NOTICES.notLoaded);
  else if (remote && stored.text === '' && stage.allows('localStorage')) {
    bringLocalSaves(id, remote);
  }
  const sendNow = (): void => remote?.sendNow();
  const store = new SaveStore({ id, store: remote ?? LOCAL_STORAGE, now: Date.now, tell, fault });
  const transfer = new Transfer(store, { id, tell, ask, dateOf, translate: stage.translate });
  queue.set({ temporary: !remote && isTemporary() });
  addEventListener('storage', () => store.refresh(), { signal });
  // A game that has stopped runs no more ticks.
  addEventListener('pagehide', () => transfer.replace(), { signal });
  addEventListener('pagehide', sendNow, { signal });

  function tell({ text, offer }: Notice): void {
    const offers: Record<string, Offer> = {
      restore: { label: 'Restore…', accept: restore, decline: () => store.storage.markSeen() },
      export: { label: 'Export saves', accept: exportFile, decline() {} },
    };
    const isPossible = offer && (offer !== 'export' || stage.allows('files'));
    notices.show(text, isPossible ? offers[offer] : undefined);
  }

  function exportFile(): void {
    if (stage.allows('files')) {
      download(`${id}-saves.json`, new Blob([encodeFile(id, store.contents())]));
    }
  }

  function restore(): void {
    notices.clear();
    transfer.restore();
  }

  const saves: SaveOutput = {
    read: (slot) => store.read(slot),
    write: (slot, json) => store.write(slot, json),
    delete: (slot) => store.delete(slot),
    exportFile,
    importFile() {
      if (!stage.allows('files')) return;
      notices.clear();
      transfer.importFile(pickTextFile(stage.root, MAX_FILE_BYTES));
    },
    restore,
    replace: () => transfer.replace(),
  };

  function poll(): Changes | undefined {
    const changes = transfer.poll(store.poll(queue.take()));
    if (changes?.persistent) {
      const { idleTab, full, blocked, platformFull, notSent } = NOTICES;
      for (const { text } of [idleTab, full, blocked, platformFull, notSent]) notices.forget(text);
    }
    return changes;
  }
  return { saves, poll, sendNow };
}

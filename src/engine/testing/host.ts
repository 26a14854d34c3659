/** The world of a headless game: assets and saves in memory, and outputs that are only noted. */
import fontAssets from 'virtual:font';
import { checkDefinition, type Definition } from '../core/definition';
import { fitOptions } from '../core/fit';
import { quietOutside, type Host, type Outside } from '../core/host';
import { createInputQueue, type InputQueue } from '../core/input-queue';
import { Library } from '../core/library';
import type { Pack } from '../core/pack';
import { memoryStore } from '../core/saves/shelf';
import { SaveStore } from '../core/saves/store';

/** What a game has sent out. */
export interface Outputs {
  /** The key of each effect played so far. */
  sounds: string[];
  /** The music that is wanted. */
  music: string | null;
  /** What screen readers were last told. */
  announced: string;
  /** What the player has been told about their saves. */
  notices: string[];
}

export interface TestHost {
  host: Host;
  outside: Outside;
  queue: InputQueue;
  store: SaveStore;
  outputs: Outputs;
}

/** Stands in for the time, so that games on one storage know which was played last. */
let moment = 0;

function rethrow(error: Error): never {
  throw error;
}

export function createTestHost(
  definition: Definition,
  storage: Map<string, string>,
  fault: (error: Error) => void = rethrow,
): TestHost {
  checkDefinition(definition);
  const { assets = {} } = definition;
  const library = new Library(Object.keys(assets));
  const queue = createInputQueue();
  const outputs: Outputs = { sounds: [], music: null, announced: '', notices: [] };
  const store = new SaveStore({
    id: definition.id,
    store: memoryStore(storage),
    now: () => ++moment,
    tell: ({ text }) => outputs.notices.push(text),
    fault,
  });
  const loaded: Record<string, number> = {};
  const nothing = (): void => {};

  function add(pack: string | Pack | undefined): void {
    if (typeof pack === 'string') throw new Error("headless() needs Vitest's node environment.");
    if (pack) library.add(pack);
  }
  add(fontAssets['']);
  add(assets['']);

  const host: Host = {
    library,
    audio: {
      play: (key) => outputs.sounds.push(key),
      music: (key) => (outputs.music = key),
      mix: nothing,
    },
    saves: {
      read: (slot) => store.read(slot),
      write: (slot, json) => store.write(slot, json),
      delete: (slot) => store.delete(slot),
      exportFile: nothing,
      importFile: nothing,
      restore: nothing,
    },
    screen: {
      setMode: nothing,
      setFullscreen: nothing,
      announce: (text) => (outputs.announced = text),
    },
    rumble: nothing,
    load(group) {
      if (loaded[group]) return;
      add(assets[group]);
      loaded[group] = 1;
      queue.set({ loaded: { ...loaded } });
    },
    poll() {
      store.refresh();
      return store.poll(queue.take());
    },
  };
  const { width, height } = fitOptions(definition);
  return {
    host,
    outside: { ...quietOutside(width, height), ...host.poll() },
    queue,
    store,
    outputs,
  };
}

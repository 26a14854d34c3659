/** The world of a headless game: assets and saves in memory, and outputs that are only noted. */
import fontAssets from 'virtual:font';
import { checkDefinition, type Definition } from '../core/definition';
import { fitOptions } from '../core/fit';
import { quietOutside, type Host, type Outside } from '../core/host';
import { createInputQueue, type InputQueue } from '../core/input-queue';
import { Library } from '../core/library';
import type { Pack } from '../core/pack';
import { memoryStore, SaveStore } from '../core/saves/store';

/** What a game has sent out. */
export interface Outputs {
  /** The key of each effect played so far. */
  sounds: string[];
  /** The music that is wanted. */
  music: string | null;
  /** What screen readers were last told. */
  announced: string;
}

export interface TestHost {
  host: Host;
  outside: Outside;
  queue: InputQueue;
  outputs: Outputs;
}

export function createTestHost(definition: Definition, storage: Map<string, string>): TestHost {
  checkDefinition(definition);
  const { assets = {} } = definition;
  const library = new Library(Object.keys(assets));
  const queue = createInputQueue();
  const store = new SaveStore(definition.id, memoryStore(storage));
  const outputs: Outputs = { sounds: [], music: null, announced: '' };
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
      exportFile: nothing,
      importFile: nothing,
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
    poll: () => queue.take(),
  };
  const { width, height } = fitOptions(definition);
  return { host, outside: quietOutside(width, height), queue, outputs };
}

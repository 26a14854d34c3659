/** The world of a headless game: assets and saves in memory, and outputs that are only noted. */
import fontAssets from 'virtual:font';
import { Library } from '../assets/library';
import type { Pack } from '../assets/pack';
import { checkDefinition, type Definition } from '../core/definition';
import { fitOptions } from '../core/fit';
import { idleOutside, type AdKind, type Host, type Outside, type Queue } from '../core/host';
import type { Simulation } from '../core/simulation';
import { answerTo } from '../core/requests';
import type { KeyValueStore } from '../saves/storage';
import { SaveStore } from '../saves/store';
import type { Heard } from '../core/sound/place';
import { createInputQueue } from '../input/queue';
import { createRecorder, type Drawable } from '../render/record/recorder';
import { Painter } from '../render/record/painter';

/** What a game has sent out. */
export interface Outputs {
  /** The key of each effect played so far. */
  sounds: string[];
  /** The same, each with its volume, pitch and pan. */
  played: Heard[];
  /** The key of each jingle played so far. */
  jingles: string[];
  /** The kind of each ad asked for so far. */
  ads: AdKind[];
  /** What screen readers were last told. */
  announced: string;
  /** What the player has been told about their saves. */
  notices: string[];
}

export interface TestHost {
  host: Host;
  outside: Outside;
  queue: Queue;
  store: SaveStore;
  /** Runs `draw` with nothing to show it on. */
  draw(simulation: Simulation, scenes?: readonly Drawable[]): void;
  outputs: Outputs;
  /** The answer to each ad. */
  watchesAds: boolean;
}

/** Stands in for the time, so that games on one storage know which was played last. */
let moment = 0;

function rethrow(error: Error): never {
  throw error;
}

/** A store that lasts as long as the map does. */
function memoryStore(entries: Map<string, string>): KeyValueStore {
  return {
    keys: () => [...entries.keys()],
    get: (key) => entries.get(key) ?? null,
    set: (key, value) => entries.set(key, value),
    remove: (key) => entries.delete(key),
  };
}

export function createTestHost(
  definition: Definition,
  storage: Map<string, string>,
  fault: (error: Error) => void = rethrow,
): TestHost {
  checkDefinition(definition);
  const { assets = {} } = definition;
  const library = new Library(Object.keys(assets), definition.fonts);
  const queue: Queue = createInputQueue();
  const outputs: Outputs = {
    sounds: [],
    played: [],
    jingles: [],
    ads: [],
    announced: '',
    notices: [],
  };
  const store = new SaveStore({
    id: definition.id,
    store: memoryStore(storage),
    now() {
      moment++;
      return moment;
    },
    tell: ({ text }) => outputs.notices.push(text),
    fault,
  });
  const painter = new Painter(library);
  const recorder = createRecorder(library, painter.ready);
  const loaded: Record<string, number> = {};
  let isShowingAd = false;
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
      play(sound) {
        outputs.sounds.push(sound.key);
        outputs.played.push(sound);
      },
      jingle: (key) => outputs.jingles.push(key),
      want: nothing,
      mix: nothing,
    },
    saves: {
      read: (slot) => store.read(slot),
      write: (slot, json) => store.write(slot, json),
      delete: (slot) => store.delete(slot),
      exportFile: nothing,
      importFile: nothing,
      restore: nothing,
      replace: nothing,
    },
    screen: {
      setMode: nothing,
      setFullscreen: nothing,
      announce(text) {
        outputs.announced = text;
      },
    },
    surfaces: painter,
    rumble: nothing,
    request: (id, work) => answerTo(id, work).then((answer) => queue.send('answers', [answer])),
    async ad(kind) {
      outputs.ads.push(kind);
      if (isShowingAd) return false;
      isShowingAd = true;
      await Promise.resolve();
      isShowingAd = false;
      return parts.watchesAds;
    },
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
  const parts: TestHost = {
    host,
    outside: { ...idleOutside(width, height), ...host.poll() },
    queue,
    store,
    draw(simulation, scenes = simulation.stack) {
      const { outside, drawOver } = simulation;
      simulation.whileDrawing(() =>
        painter.keepOnly(recorder.record(scenes, outside, false, drawOver).scenes),
      );
    },
    outputs,
    watchesAds: false,
  };
  return parts;
}

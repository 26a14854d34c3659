// A game under Node that can be given new code in mid-play, as the dev server does it.
import { expect } from 'vitest';
import { carryOver } from '../../src/engine/dev/hot-reload';
import { writeReplay } from '../../src/engine/replay/file';
import { Timeline } from '../../src/engine/replay/timeline';
import { replay } from '../../src/engine/testing';
import { createTestHost } from '../../src/engine/testing/host';

export const draw = () => {};

/** Announces a module's top-level names, as the Vite plugin has it do. `scenes` is one of them. */
export function load(own, file = 'game.ts') {
  (globalThis.pixelfitModules ??= []).push({ file, imports: [], imported: [], own, external: {} });
  return { id: 'edited', assets: own.assets, actions: own.actions, scenes: own.scenes };
}

/** `moduleOf(version)` gives the top-level names of the game's one module. It starts at version 0. */
export function editing(moduleOf, ticks = 0) {
  let definition = load(moduleOf(0));
  const { host, outside, queue } = createTestHost(definition, new Map());
  const game = {
    queue,
    timeline: Timeline.begin({ definition, host, world: outside, mode: 'play' }, 7),
    get state() {
      return game.timeline.simulation.state;
    },
    get scenes() {
      return game.timeline.simulation.stack.map(({ name }) => name);
    },
    shared: (name) => game.timeline.simulation.shared.get(name),
    step(count = 1) {
      for (let tick = 0; tick < count; tick++) game.timeline.step();
      return game.state;
    },
    /** Resolves to the note. */
    async edit(version) {
      definition = load(moduleOf(version));
      host.library.reset(Object.keys(definition.assets ?? {}));
      if (definition.assets) host.library.add(definition.assets['']);
      const { timeline, notes } = await carryOver(game.timeline, definition);
      game.adopt(timeline);
      return notes.join(' ');
    },
    adopt(timeline) {
      game.timeline.close();
      game.timeline = timeline;
    },
    scrub(tick) {
      game.adopt(game.timeline.fork(game.timeline.recording, {}, tick));
      game.timeline.skip(tick);
      expect(game.timeline.divergence).toBeUndefined();
      return game.state;
    },
    replayed: () => replay(definition, writeReplay(game.timeline)),
  };
  game.step(ticks);
  return game;
}

/** A module with one scene. `body` returns the state and, if need be, an `update`. */
export function oneScene(body, more = () => ({})) {
  return (version) => {
    const own = more(version);
    const play = (ctx) => {
      const { state, update } = body(ctx, version, own);
      // Each version moves this at its own speed, so that the past no longer replays.
      state.clock = 0;
      return { state, update: () => ((state.clock += 1 + version), update?.(ctx.tick)), draw };
    };
    return { ...own, scenes: { play } };
  };
}

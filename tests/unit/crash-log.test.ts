import { expect, test } from 'vitest';
import { CrashLog } from '../../src/engine/browser/crash-log';
import { Simulation } from '../../src/engine/core/simulation';
import { afresh } from '../../src/engine/replay/recording';
import { replay } from '../../src/engine/testing';
import { createTestHost } from '../../src/engine/testing/host';

function play(ctx) {
  const state = { trail: 0 };
  return { state, update: () => (state.trail += ctx.input.pointer.x * ctx.tick), draw() {} };
}
const definition = { id: 'log', scenes: { play } };

function logged() {
  const { host, outside, queue } = createTestHost(definition, new Map());
  const log = new CrashLog(host, outside, afresh(new Simulation(definition, host, outside, 1)));
  const simulation = new Simulation(definition, log.host, outside, 1);
  simulation.start();
  return { log, simulation, queue };
}

test('an hour of constant mouse movement is a small file, which replays', async () => {
  const { log, simulation, queue } = logged();
  for (let tick = 0; tick < 216_000; tick++) {
    const [x, y] = [240 + 200 * Math.sin(tick / 31.7), 160 + 150 * Math.sin(tick / 43.1)].map(
      Math.round,
    );
    queue.pointer({ id: 1, x, y, down: tick % 50 < 9, inside: true });
    simulation.step();
  }
  const file = await log.finish('log', 'Fell');
  expect(file.length).toBeLessThan(4e6);
  expect((await replay(definition, file)).state).toEqual(simulation.state);
});

test('past its limit it takes in no more', () => {
  const { log, simulation, queue } = logged();
  const text = 'x'.repeat(1e6);
  while (log.isWhole) {
    queue.set({ composing: text });
    simulation.step();
  }
  expect(simulation.tick).toBe(101);
  queue.set({ composing: text });
  const { textBytes } = log;
  for (let tick = 0; tick < 3; tick++) simulation.step();
  expect(log.textBytes).toBe(textBytes);
});

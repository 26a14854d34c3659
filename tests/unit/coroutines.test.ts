import { expect, test } from 'vitest';
import {
  createCamera,
  createDialogue,
  follow,
  shake,
  together,
  tween,
  UI_ACTIONS,
  wait,
} from '../../src/engine';
import { UnusedCalls } from '../../src/engine/dev/unused';
import { headless } from '../../src/engine/testing';
import { draw, editing } from '../support/editing.ts';

const bare = (ctx) => ({ state: ctx, draw });
const start = (first = bare) =>
  headless({
    id: 'tasks',
    actions: { ...UI_ACTIONS, talk: ['KeyX'] },
    scenes: { first, next: bare, last: bare },
  });

function* guarded(log, name, body = wait(99)) {
  try {
    yield* body;
  } finally {
    log.push(name);
  }
}

test.each([
  ['cancel()', (ctx, task) => task.cancel()],
  ['the end of its scene', (ctx) => ctx.go('next')],
])('%s runs each finally once, the innermost first', async (_, end) => {
  const game = await start();
  const log = [];
  const starless = (function* () {
    yield guarded(log, 'yield');
  })();
  const other = game.state.run(wait(99));
  const both = together(
    guarded(log, 'a', guarded(log, 'yield*')),
    guarded(log, 'b', starless),
    other,
  );
  const task = game.state.run(guarded(log, 'outer', both));
  game.step();
  end(game.state, task);
  game.step();
  task.cancel();
  expect([task.done, log]).toEqual([true, ['yield*', 'a', 'yield', 'b', 'outer']]);
  // A task that it only waited for is not its to end.
  expect(other.done).toBe(game.scene === 'next');
});

test('a coroutine that cancels itself ends at its next yield', async () => {
  const game = await start();
  const log = [];
  function* body() {
    task.cancel();
    log.push('on');
    yield;
    log.push('never');
  }
  const task = game.state.run(guarded(log, 'finally', body()));
  game.step();
  expect(log).toEqual(['on', 'finally']);
});

function* lingering() {
  try {
    yield* wait(99);
  } finally {
    yield* wait(1);
  }
}

test.each([
  ['by itself', (one) => one],
  ['under yield*', (one) => guarded([], '', one)],
  ['in together', (one) => together(wait(9), one)],
])('a yield in the finally of a cancelled coroutine is an error, %s', async (_, wrap) => {
  const game = await start();
  const task = game.state.run(wrap(lingering()));
  game.step();
  expect(task.cancel).toThrow('finally cannot yield');
});

test("a cutscene's finally goes on when it is skipped, but not when the player has left for elsewhere", async () => {
  function cutscene(ctx) {
    const task = ctx.run(guarded({ push: () => ctx.go('next') }));
    return { state: { ctx, task }, draw };
  }
  const [skipped, left] = [await start(cutscene), await start(cutscene)];
  for (const game of [skipped, left]) game.step();
  skipped.state.task.cancel();
  left.state.ctx.go('last');
  for (const game of [skipped, left]) game.step(2);
  expect([skipped.scene, left.scene]).toEqual(['next', 'last']);
});

test('what a finally does at a reload or a scrub is discarded', async () => {
  const slot = { name: 'ends', version: 1, defaults: 0 };
  const game = editing((version) => {
    function play(ctx) {
      const world = ctx.shared('world', () => ({ ends: 0, x: 0 }));
      ctx.run(guarded({ push: () => (world.ends++, ctx.saves.write(slot, 1)) }));
      return { state: { ctx }, update: () => (world.x += 1 + version), draw };
    }
    return { scenes: { play } };
  }, 9);
  await game.edit(1);
  game.step(5);
  game.scrub(11);
  game.step(9);
  expect([game.shared('world').ends, game.state.ctx.saves.read(slot)]).toEqual([0, 0]);
});

test.each([
  ['say', (dialogue) => dialogue.say('Hello')],
  ['ask', (dialogue) => dialogue.ask('Well?', ['Yes', 'No'])],
])('cancelling %s closes the dialogue, unless a later speech has it', async (_, speak) => {
  const game = await start();
  const dialogue = createDialogue(game.state);
  const first = game.state.run(speak(dialogue));
  game.step(40);
  const second = game.state.run(speak(dialogue));
  const isOpenAfter = (task) => (game.step(), task.cancel(), game.step(), dialogue.isOpen);
  expect([isOpenAfter(first), isOpenAfter(second)]).toEqual([true, false]);
});

test('the action that talks turns the pages, and gives the answer', async () => {
  const game = await start();
  const dialogue = createDialogue(game.state, undefined, 'talk');
  const answers = [];
  game.state.run(
    (function* () {
      yield* dialogue.say('Hello');
      answers.push(yield* dialogue.ask('Well?', ['Yes', 'No']));
    })(),
  );
  for (const action of ['talk', 'uiDown', 'talk']) {
    game.step(40);
    game.press(action);
    game.release(action);
  }
  game.step(3);
  expect([answers, dialogue.isOpen]).toEqual([[1], false]);
});

test('a coroutine that repeats by calling itself is told to use a loop', async () => {
  const game = await start();
  function* again() {
    yield;
    yield* again();
  }
  game.state.run(again());
  expect(() => game.step(30_000)).toThrow('use a loop');
});

const spot = () => ({ x: 0, y: 0 });
function* inTurn(...steps) {
  for (const step of steps) yield* step;
}

test.each([
  ['a tween', () => tween(spot(), { x: 9 }, 9), /tween\(…\) has not been run/],
  [
    'a wait with no yield*',
    (ctx) =>
      ctx.run(
        (function* () {
          wait(5);
          yield;
        })(),
      ),
    /wait\(…\)/,
  ],
  ['a say', (ctx) => createDialogue(ctx).say('Hello'), /dialogue.say\(…\)/],
  ['a together', () => together(wait(1)), /together\(…\)/],
  ['a shake with no follow', () => shake(createCamera(spot()), 4), /follow\(camera/],
  ['what is run', (ctx) => ctx.run(together(wait(99), tween(spot(), { x: 9 }, 9))), /^$/],
  ['what waits its turn', (ctx) => ctx.run(inTurn(wait(50), wait(50))), /^$/],
  ['what is cancelled', (ctx) => ctx.run(wait(9)).cancel(), /^$/],
  [
    'a shake that follow plays out',
    (ctx, camera = createCamera(spot())) => (
      shake(camera, 4),
      ctx.after(2, () => follow(camera, spot()))
    ),
    /^$/,
  ],
])('the dev server notes only a call that comes to nothing: %s', async (_, call, note) => {
  const game = await start();
  const [unused, notes] = [new UnusedCalls(), []];
  game.state.after(1, () => void call(game.state));
  for (let tick = 0; tick < 120; tick++) unused.during(game.step, (text) => notes.push(text));
  expect(notes.join()).toMatch(note);
});

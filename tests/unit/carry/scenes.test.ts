// Timers, shared objects, requests and the recording, over an edit.
import { expect, test } from 'vitest';
import { transitionTo } from '../../../src/engine';
import { wait } from '../../../src/engine';
import { draw, editing, oneScene } from '../../support/editing.ts';

test('timers keep their place, and one that has fired does not fire again', async () => {
  const game = editing(
    oneScene((ctx, version) => {
      const state = { log: [] };
      const log = (what) => state.log.push(`${what} ${ctx.tick}`);
      const spawn = () => log('spawn');
      if (version > 0) ctx.after(2, () => log('added'));
      ctx.after(5, spawn);
      ctx.after(20 - 4 * version, () => log('sooner'));
      state.beat = ctx.every(6, () => log('beat'));
      const update = (tick) => tick === 8 && (state.again = ctx.after(5, spawn));
      return { state, update };
    }),
    10,
  );
  expect(await game.edit(1)).not.toMatch(/timer/);
  game.step(7);
  game.state.beat.cancel();
  expect(game.step(20).log).toEqual([
    'spawn 4',
    'beat 5',
    'beat 11',
    'added 11',
    'spawn 13',
    'sooner 15',
  ]);
  expect(game.state.again.done).toBe(true);
});

test('a timer or coroutine that cannot be carried is dropped or starts over, and the note says so', async () => {
  const game = editing(
    oneScene((ctx) => {
      const state = { runs: 0 };
      function* count(ticks) {
        state.runs++;
        yield* wait(ticks);
      }
      ctx.run(count(1));
      ctx.run(count(99));
      function update(tick) {
        if (tick === 1) state.tasks = [ctx.after(9, () => (state.late = 1)), ctx.run(count(99))];
      }
      return { state, update };
    }),
    5,
  );
  expect(await game.edit(1)).toMatch(
    /coroutine starts over\. A timer was dropped.*state\.late = 1\. A coroutine was dropped/,
  );
  const { runs, late, tasks } = game.step(20);
  expect([runs, late, tasks.map(({ done }) => done)]).toEqual([4, undefined, [true, true]]);
});

function adventure(version) {
  const bagOf = (ctx) =>
    ctx.shared('bag', () => {
      const bag = {
        keys: { red: 1 },
        visits: 0,
        max: 3 + version,
        isFull: () => bag.visits > version,
      };
      return version > 0 ? Object.assign(bag, { gems: [] }) : bag;
    });
  const title = (ctx) => (
    bagOf(ctx),
    { update: () => ctx.go('room'), exit: () => bagOf(ctx).visits++, draw }
  );
  function room(ctx) {
    const bag = bagOf(ctx);
    const state = { x: 0 };
    function update() {
      state.x += 1 + version;
      delete bag.keys.red;
      if (ctx.tick % 5 === 0) ctx.go('room');
    }
    return { state, update, exit: () => bag.visits++, draw };
  }
  return { scenes: { ...(version < 2 && { title }), room } };
}

test('a shared object is carried as state is, though the scene that made it has ended', async () => {
  const game = editing(adventure, 13);
  game.scrub(7);
  expect(game.shared('bag')).toMatchObject({ visits: 2, max: 3 });
  game.step(6);
  await game.edit(1);
  const bag = game.shared('bag');
  expect(bag).toEqual({ keys: {}, visits: 3, max: 4, gems: [], isFull: bag.isFull });
  expect([bag.isFull(), game.state.x]).toEqual([true, 2]);
  game.step(10);
  expect((await game.replayed()).state).toEqual(game.state);
  // Only the title's body could make its function again.
  await expect(game.edit(2)).rejects.toThrow(/^ctx\.shared\.get\("bag"\)\.isFull is the function/);
  expect(game.shared('bag')).toBe(bag);
  game.step(3);
  const { visits } = bag;
  await game.edit(1);
  expect(game.shared('bag')).toMatchObject({ visits, max: 4 });
});

test('a shared object that was made in play outlives an edit, and the loss of its maker', async () => {
  const game = editing((version) => {
    const title = (ctx) => {
      ctx.shared('a', () => ({ n: 1 }));
      return { update: () => (ctx.shared('b', () => [2]), ctx.go('play')), draw };
    };
    const { play } = oneScene(() => ({ state: {} }))(version).scenes;
    return { scenes: version === 0 ? { title, play } : { play } };
  }, 4);
  expect(await game.edit(1)).toMatch(/state was copied/);
  expect([game.state.clock, game.shared('a'), game.shared('b')]).toEqual([3, { n: 1 }, [2]]);
});

test('a request is made once, however often the game is edited, scrubbed or restarted by an edit', async () => {
  const calls = [];
  const answers = {};
  const call = (name) => (calls.push(name), new Promise((resolve) => (answers[name] = resolve)));
  const game = editing(
    oneScene((ctx, version) => {
      const added = version > 1 ? ctx.request(() => call('added')) : undefined;
      const post = ctx.request(() => call('post'));
      const state = { slow: ctx.request(() => call('slow')) };
      function update(tick) {
        Object.assign(state, { posted: post.value, added: added?.value });
        if (tick === 1) state.later = ctx.request(() => call('later'));
        if (version === 3) state.lost = () => {};
      }
      return { state, update };
    }),
    3,
  );
  const answer = async (name) => {
    answers[name](`${name}!`);
    await new Promise((resolve) => setTimeout(resolve));
    return game.step();
  };
  await answer('post');
  await game.edit(1);
  await game.edit(2);
  expect(calls).toEqual(['post', 'slow', 'later']);
  game.step();
  for (const name of ['slow', 'added', 'later']) await answer(name);
  const done = { posted: 'post!', added: 'added!', slow: { value: 'slow!' } };
  expect(game.state).toMatchObject({ ...done, later: { value: 'later!' } });
  expect((await game.replayed()).state).toEqual(game.state);

  game.scrub(4);
  game.timeline.cut();
  expect(game.step(2)).toMatchObject(done);
  await game.edit(3);
  game.step();
  expect(await game.edit(4)).toMatch(/restarts/);
  expect(game.step()).toMatchObject(done);
  expect(calls).toEqual(['post', 'slow', 'later', 'added']);
});

test('each body that the dev server runs is followed by its exit', async () => {
  let alive = 0;
  const game = editing((version) => {
    const play = () => {
      const state = { x: 0 };
      alive++;
      return { state, update: () => (state.x += version), exit: () => alive--, draw };
    };
    return { scenes: { play } };
  }, 40);
  game.scrub(35);
  await game.edit(0);
  await game.edit(1);
  expect(alive).toBe(1);
});

test('an edit made while scrubbed back keeps the rest of the recording, if that still replays', async () => {
  const game = editing((version) => {
    const play = (ctx) => {
      const state = { x: 0 };
      function update() {
        if (ctx.tick === 199) throw new Error('The bug');
        state.x += version === 2 && ctx.tick > 100 ? 2 : 1;
        if (ctx.tick % 70 === 69) ctx.go('play');
      }
      return { state, update, draw };
    };
    return { scenes: { play } };
  }, 199);
  expect(() => game.step()).toThrow('The bug');
  game.scrub(80);
  expect(await game.edit(1)).toBe('');
  expect([game.timeline.simulation.tick, game.timeline.recording.end]).toEqual([80, 200]);
  await expect(game.replayed()).rejects.toThrow('The bug');
  expect(await game.edit(2)).toMatch(/rest of the recording is dropped/);
  expect([game.state.x, game.timeline.recording.end]).toEqual([10, 80]);
});

test('a scene whose body threw starts once the edit has mended it', async () => {
  for (const how of ['go', 'push']) {
    const game = editing((version) => {
      const title = (ctx) => ({ update: () => ctx[how]('play', { level: 2 }), draw });
      const play = (_, { level }) => ({ state: { level: version ? level : level.a.b }, draw });
      return { scenes: { title, play } };
    });
    expect(() => game.step()).toThrow();
    await game.edit(1);
    expect([game.scenes.at(-1), game.step()]).toEqual(['play', { level: 2 }]);
  }
});

test("a new field in a slot's defaults is seen", async () => {
  const game = editing(
    oneScene((ctx, version) => {
      const defaults = version === 0 ? { best: 1 } : { best: 1, lives: 3 };
      return { state: ctx.saves.read({ name: 'slot', version: 1, defaults }) };
    }),
    2,
  );
  await game.edit(1);
  expect(game.state).toEqual({ best: 1, lives: 3, clock: 2 });
});

test('5,000 changes of scene keep a few checkpoints, spread over the recording', () => {
  const game = editing(
    () => ({ scenes: { play: (ctx) => ({ update: () => ctx.go('play'), draw }) } }),
    5000,
  );
  const ticks = game.timeline.recording.checkpoints.map(({ tick }) => tick);
  expect(ticks.length).toBeLessThanOrEqual(40);
  expect(Math.max(...ticks.slice(1).map((tick, at) => tick - ticks[at]))).toBeLessThan(400);
});

test('a transition, and a surface made in play, are carried over an edit', async () => {
  const game = editing((version) => {
    class Ticket {
      constructor(ctx) {
        this.foil = ctx.surface({ width: 4, height: 2 }, this);
      }
      repaint() {
        painted.push(version);
      }
    }
    const title = (ctx) => ({
      draw,
      update: () => transitionTo(ctx, { shape: 'iris', ticks: 2 }, 'play'),
    });
    function play(ctx) {
      const state = { x: 0, tickets: [] };
      const update = () => {
        state.x += 1 + version;
        if (state.tickets.length === 0) state.tickets.push(new Ticket(ctx));
        state.tickets[0].foil.paint(draw);
      };
      return { state, update, draw };
    }
    return { Ticket, scenes: { title, play } };
  });
  const painted = [];
  game.step(103);
  await game.edit(1);
  expect([game.step().x, game.state.tickets[0].foil.width, painted]).toEqual([102, 4, [0, 1]]);
});

import fc from 'fast-check';
import { Container } from 'pixi.js';
import { expect, test } from 'vitest';
import { headless, replay } from '../../src/engine/testing';
import { forAll } from '../support/properties.ts';
import { createInputQueue } from '../../src/engine/input/queue';

const still = () => ({ draw() {} });
const actions = { left: ['KeyA'], right: ['KeyD'], up: ['KeyW'], down: ['KeyS'] };

test('scene changes wait for the end of the tick; all scenes draw and the top one updates', async () => {
  const log = [];
  const scene = (name, script) => (ctx, params) => {
    log.push(`enter ${name} ${params}`);
    return {
      update: () => (script[ctx.tick]?.(ctx), log.push(`update ${name}`)),
      draw: () => log.push(`draw ${name}${ctx.covered ? '*' : ''}`),
    };
  };
  const scenes = {
    a: scene('a', {
      0: (ctx) => ctx.push('b', 1),
      2: (ctx) => ctx.pop(),
      3: (ctx) => ctx.push('b', 2),
    }),
    b: scene('b', { 1: (ctx) => ctx.pop(), 4: (ctx) => ctx.go('a', 3) }),
  };
  const game = await headless({ id: 'test', scenes });
  for (let tick = 0; tick < 5; tick++) {
    game.step();
    game.draw();
  }
  expect(log.join(', ')).toBe(
    'enter a undefined, update a, enter b 1, draw a*, draw b, update b, draw a, update a, draw a, ' +
      'update a, enter b 2, draw a*, draw b, update b, enter a 3, draw a',
  );
});

test.each([
  [(ctx) => [1, 2, 3].forEach(() => ctx.go('over')), 'over'],
  [(ctx) => (ctx.push('pause'), ctx.go('pause'), ctx.go('over'), ctx.push('pause')), 'over pause'],
  [(ctx) => [1, 2, 3].forEach(() => ctx.push('pause', { by: [1] })), 'pause'],
  [(ctx) => [1, 2].forEach((by) => ctx.push('pause', { by })), 'pause pause'],
])('a scene that is asked for many times in a tick starts once: %s', async (update, started) => {
  const log = [];
  const logged = (name) => () => (log.push(name), still());
  const play = (ctx) => ({ update: () => update(ctx), draw() {} });
  (
    await headless({ id: 'test', scenes: { play, over: logged('over'), pause: logged('pause') } })
  ).step();
  expect(log.join(' ')).toBe(started);
});

test.each([
  [(ctx) => ctx.input.rumble(1, 1), /rumble cannot be used in draw/],
  [(ctx) => ctx.screen.announce('Hi'), /announce cannot be used in draw/],
  [(ctx) => ctx.saves.exportFile(), /exportFile cannot be used in draw/],
  [(ctx) => ctx.random.int(0, 9), /ctx.random cannot be used in draw.*createRandom/],
  [(ctx) => ctx.go('a'), /ctx.go cannot/],
  [(ctx) => ctx.after(1, () => {}), /timer cannot/],
  [(ctx) => ctx.saves.write({ name: 'a', version: 1, defaults: 0 }, 1), /ctx.saves.write cannot/],
])(
  'what would derail a replay is an error in draw, and fine in update: %s',
  async (change, message) => {
    const a = (ctx) => ({ update: () => change(ctx), draw: () => change(ctx) });
    const game = await headless({ id: 'test', scenes: { a } });
    expect(game.draw).toThrow(message);
    game.step();
  },
);

test('what is let go under another scene is released on resuming, once, and nothing is pressed', async () => {
  const seen = [];
  const play = ({ input, push }) => ({
    update() {
      const edges = ['left', 'right', 'up'].flatMap((action) =>
        ['pressed', 'released']
          .filter((edge) => input[edge](action))
          .map((edge) => `${action} ${edge}`),
      );
      if (input.pointer.released && input.pointers[0].released) edges.push('pointer released');
      seen.push(...edges);
      if (input.pressed('down')) push('pause');
    },
    draw() {},
  });
  const pause = (ctx) => ({ update: () => ctx.tick === 5 && ctx.pop(), draw() {} });
  const game = await headless({ id: 'test', actions, scenes: { play, pause } });
  for (const action of ['left', 'right', 'down']) game.press(action);
  game.point(5, 5, true);
  game.step(2);
  game.release('left');
  game.press('up');
  game.point(5, 5, false);
  game.step(9);
  expect(seen).toEqual(['left pressed', 'right pressed', 'left released', 'pointer released']);
});

test('a tap between ticks is pressed and down for one tick, and released the next', async () => {
  const seen = [];
  const update = ({ input }) =>
    seen.push([input.pressed('left'), input.down('left'), input.released('left')]);
  const game = await headless({
    id: 'test',
    actions,
    scenes: { a: (ctx) => ({ update: () => update(ctx), draw() {} }) },
  });
  game.press('left');
  game.release('left');
  game.step(3);
  expect(seen).toEqual([
    [true, true, false],
    [false, false, true],
    [false, false, false],
  ]);
});

test('however presses and ticks interleave, each press is seen once, where it happened', () => {
  forAll([fc.array(fc.constantFrom('toggle', 'move', 'tick'), { maxLength: 15 })], (events) => {
    const queue = createInputQueue();
    const [made, seen] = [[], []];
    let [down, wasDown, keyWasDown, keyPresses] = [false, false, false, 0];
    [...events, ...Array(16).fill('tick')].forEach((event, x) => {
      if (event === 'toggle' && (down = !down)) made.push(x);
      if (event !== 'tick') {
        queue.control('keyboard', 'Space', +down);
        return queue.pointer({ id: 1, x, y: 0, down, inside: true });
      }
      const { pointer, held } = queue.take() ?? {};
      if (pointer?.down && !wasDown) seen.push(pointer.x);
      if (held?.keyboard.Space && !keyWasDown) keyPresses++;
      if (pointer) wasDown = pointer.down;
      if (held) keyWasDown = Boolean(held.keyboard.Space);
    });
    expect([seen, keyPresses, wasDown, keyWasDown]).toEqual([made, made.length, down, down]);
  });
});

test('diagonals are not faster', async () => {
  const game = await headless({
    id: 'test',
    actions,
    scenes: { a: (ctx) => ({ state: ctx.input, draw() {} }) },
  });
  game.press('right');
  game.press('up');
  game.step();
  const { x, y } = game.state.vector('left', 'right', 'up', 'down');
  expect([Math.hypot(x, y), x + y]).toEqual([expect.closeTo(1, 12), 0]);
});

test('a scene that uses Pixi runs headless, without making its objects', async () => {
  const made = [];
  const scene = (ctx) => {
    const layer = ctx.pixi(() => made.push(new Container()));
    return { draw: (g) => g.pixi(layer) };
  };
  const game = await headless({ id: 'test', scenes: { scene } });
  game.step(2);
  game.draw();
  expect([game.tick, made]).toEqual([2, []]);
});

test.each([
  [{ width: 0 }, /"width" must be a whole number from 1 to 4096, not 0/],
  [{ height: 1.5 }, /"height"/],
  [{ scale: 'fit' }, /"scale" must be a scale mode \(auto, .*not "fit"/],
  [{ id: '' }, /"id"/],
  [{ scenes: {} }, /"scenes"/],
  [{ background: '#fff' }, /"background"/],
  [{ actions: { jump: ['space'] } }, /"space"\. Did you mean "Space"\? .*"jump".*"actions"/],
  [{ actions: { jump: 'Space' } }, /"actions.jump"/],
  [{ scenes: { a: async () => still() } }, /cannot be async/],
  [{ scenes: { a: class Level {} } }, /new Level\(ctx, params\)/],
  [{ scenes: { a: (ctx) => ctx.saves.read({ name: 'a', version: 1 }) } }, /"slot.defaults"/],
  [{ scenes: { a: () => {} } }, /"a" must return an object with a draw/],
  [{ scenes: { play: (ctx) => ctx.go('paly') } }, /Unknown scene "paly". Did you mean "play"/],
  [{ scenes: { a: (ctx) => (ctx.go('a'), still()) } }, /keeps changing scene/],
  [{ actions, scenes: { a: (ctx) => ctx.input.down('lfet') } }, /Did you mean "left"/],
])('a mistake is named: %j', async (wrong, message) => {
  await expect(headless({ id: 'test', scenes: { still }, ...wrong })).rejects.toThrow(message);
});

test('a scene hears of its end, and of the result of the one above', async () => {
  const log = [];
  const scene = (name, update) => (ctx) => ({
    update: () => update(ctx),
    exit: () => log.push(`exit ${name}`),
    resume: (result) => log.push(`resume ${name} ${result}`),
    draw() {},
  });
  const a = scene('a', (ctx) => ctx.push('b'));
  const b = scene('b', (ctx) => (ctx.tick === 1 ? ctx.pop('yes') : ctx.go('c')));
  const c = (ctx) => (log.push('enter c'), scene('c', () => ctx.pop('never'))(ctx));
  const game = await headless({ id: 'test', scenes: { a, b, c } });
  game.step(6);
  expect(log).toEqual(['exit b', 'resume a yes', 'exit b', 'exit a', 'enter c']);
});

test('a test can start in any scene, with the shared objects so far, and record from there', async () => {
  const bagOf = (ctx) => ctx.shared('bag', () => ({ coins: 0 }));
  const title = (ctx) => ({ update: () => bagOf(ctx).coins++, draw() {} });
  const shop = (ctx, { price }) => {
    const state = { bag: bagOf(ctx) };
    return { state, update: () => (state.bag.coins -= price), draw() {} };
  };
  const definition = { id: 'test', scenes: { title, shop } };
  const game = await headless(definition);
  game.step(50);
  expect(() => game.go('shpo')).toThrow('Did you mean "shop"?');
  game.go('shop', { price: 2 });
  expect([game.scene, game.state.bag.coins]).toEqual(['shop', 50]);
  game.step(20);
  expect((await replay(definition, game.recording())).state.bag.coins).toBe(10);
});

test('a shared object is checksummed', async () => {
  const gameOf = (gain) => ({
    id: 'test',
    scenes: { a: (ctx) => ({ update: () => (ctx.shared('n', () => [0])[0] += gain), draw() {} }) },
  });
  const game = await headless(gameOf(1));
  game.step(5);
  await expect(replay(gameOf(2), game.recording())).rejects.toThrow('diverges at tick 5');
});

test('a request is answered between ticks, and a replay gets the answer without the work', async () => {
  let calls = 0;
  const works = [
    () => ({ day: new Date(0), calls: ++calls }),
    async () => {},
    () => Promise.reject(new Error('Offline')),
    () => new Response('', { status: 503 }),
    () => 1n,
  ];
  const a = (ctx) => {
    const state = works.map((work) => ctx.request(work));
    return { state, update: () => state[0].done && state[0].value.calls++, draw() {} };
  };
  const definition = { id: 'test', scenes: { a } };
  const game = await headless(definition);
  await game.settle();
  expect([calls, game.state[0]]).toEqual([1, { done: false }]);
  game.step();
  expect(game.state).toEqual([
    { done: true, value: { day: '1970-01-01T00:00:00.000Z', calls: 2 } },
    { done: true },
    { done: true, error: 'Offline' },
    { done: true, error: 'The server answered 503.' },
    { done: true, error: expect.stringContaining('BigInt') },
  ]);
  expect([(await replay(definition, game.recording())).state, calls]).toEqual([game.state, 1]);
});

test('a replay that ends before an answer does not do the work again', async () => {
  let calls = 0;
  const a = (ctx) => ({ state: ctx.request(() => new Promise(() => calls++)), draw() {} });
  const definition = { id: 'test', scenes: { a } };
  const again = await replay(definition, (await headless(definition)).recording());
  again.step();
  expect([calls, again.state.error]).toEqual([1, 'The recording ended before the answer came.']);
});

test('an async update is refused by name', async () => {
  const a = () => ({ async update() {}, draw() {} });
  await expect(headless({ id: 'test', scenes: { a } })).rejects.toThrow('"a" cannot be async');
});

test.each(['play', 'jingle'])('ctx.audio.%s is an error in draw', async (call) => {
  const game = await headless({
    id: 'test',
    scenes: { play: (ctx) => ({ draw: () => ctx.audio[call]('blip') }) },
  });
  expect(game.draw).toThrow(`ctx.audio.${call} cannot be used in draw`);
});

import { expect, test } from 'vitest';
import {
  button,
  createMenu,
  createScreens,
  pausable,
  SCREEN_ACTIONS,
  slider,
} from '../../src/engine';
import { headless } from '../../src/engine/testing';

const actions = {
  ...SCREEN_ACTIONS,
  jump: ['Space', 'KeyK', 'PadA'],
  fire: ['MouseLeft'],
  jump2: ['KeyL', 'PadB'],
};

function play(ctx) {
  const state = { ticks: 0, clicks: 0 };
  function update() {
    state.ticks++;
    state.clicks += ctx.input.pointer.pressed + ctx.input.pointer.released;
  }
  return pausable(ctx, { state, update, draw() {} });
}

/** A player who finds rows by what screen readers are told. */
async function start(first = play, storage = undefined) {
  const screens = createScreens({ players: { One: ['jump', 'fire'], Two: ['jump2'] } });
  const game = await headless({ id: 'screens', actions, scenes: { first, ...screens } }, storage);
  const row = () => game.announced.split(/[.?] /).at(-1);
  const step = (ticks = 1) => (game.step(ticks), game.draw());
  const tap = (control, device) => (
    game.press(control, device),
    game.release(control, device),
    step(3)
  );
  const click = (x, y) => (game.point(x, y, true), game.point(x, y), step(3));
  const reach = (name) => {
    for (let tries = 0; tries < 20 && !row().startsWith(name); tries++) tap('ArrowDown');
    expect(row()).toMatch(RegExp(`^${name}`));
  };
  const find = (name) => {
    for (let y = 0; y < 320; y += 5) {
      const before = row();
      game.point(200, y);
      step();
      if (row().startsWith(name) && (before !== row() || y === 315)) return [200, y + 2];
    }
    throw new Error(`No ${name} in ${game.announced}`);
  };
  step();
  return {
    game,
    row,
    step,
    tap,
    click,
    reach,
    find,
    choose: (name) => (reach(name), tap('Enter')),
  };
}

test.each([
  ['the pause action', ({ tap }) => tap('PadStart', 'pad1')],
  [
    'a lost pad',
    ({ game, step }) => (game.set({ pads: ['pad1'] }), step(), game.set({ pads: [] })),
  ],
  [
    'a second finger on the icon',
    ({ game, step }) => {
      const first = { id: 1, x: 9, y: 9, down: true, inside: true };
      for (const down of [true, false]) {
        game.set({ lastDevice: 'touch', pointers: [first, { ...first, id: 2, x: 470, down }] });
        step();
      }
    },
  ],
  ['a lost focus', ({ game }) => game.set({ focused: false })],
  [
    'leaving fullscreen',
    ({ game, step }) => (game.set({ fullscreen: true }), step(), game.set({ fullscreen: false })),
  ],
  ['a click on the icon, which the game does not see', ({ click }) => click(470, 10)],
  [
    'a tap on the icon',
    ({ game }) => (
      game.point(425, 55, true),
      game.point(425, 55),
      game.set({ fingerSize: 60, lastDevice: 'touch' })
    ),
  ],
])('%s pauses', async (_, act) => {
  const player = await start();
  const { game, step, choose } = player;
  const { state } = game;
  act(player);
  step(2);
  expect(game.scene).toBe('pause');
  game.set({ focused: true });
  choose('Resume');
  expect([game.scene, state.clicks]).toEqual(['first', 0]);
});

test('leaving fullscreen from the options does not pause again', async () => {
  const { game, step, tap } = await start();
  game.set({ fullscreen: true });
  tap('Escape');
  game.set({ fullscreen: false });
  tap('Escape');
  step(5);
  expect(game.scene).toBe('first');
});

test('the second half of a double click does nothing on the screen that it opened', async () => {
  const rows = (ctx) => [button('Open', () => ctx.push('pause'))];
  const { game, click, step } = await start((ctx) => createMenu(ctx, rows(ctx)));
  click(240, 160);
  click(241, 160);
  expect(game.scene).toBe('pause');
  step(30);
  click(240, 160);
  expect(game.scene).toBe('first');
});

test('quick clicks on one row all count', async () => {
  let presses = 0;
  const { click } = await start((ctx) => createMenu(ctx, [button('More', () => presses++)]));
  for (let count = 0; count < 3; count++) click(240, 160);
  expect(presses).toBe(3);
});

test('controls shows every binding of each player, and says what a swap changed', async () => {
  const { game, row, tap, choose, reach } = await start();
  game.go('controls');
  choose('Fire');
  tap('KeyK');
  expect(game.announced).toContain('Swapped with Jump (One)');
  choose('Fire');
  tap('KeyL');
  expect(game.announced).toContain('Swapped with Jump (Two)');
  const rows = ['Jump', 'Pause', 'Jump'].map(
    (name) => (reach(name), row().replaceAll('\u00a0', ' ')),
  );
  expect(rows).toEqual([
    'Jump: K, Pad B',
    'Pause: Escape, Pad Start',
    'Jump: Space, Mouse Left, Pad A',
  ]);
});

test.each([
  ['Escape', ({ tap }) => tap('Escape')],
  ["the pad's Start", ({ tap }) => tap('PadStart', 'pad1')],
  ['waiting', ({ step }) => step(300)],
  ['a click anywhere', ({ click }) => click(240, 300)],
])('%s cancels a rebind', async (_, act) => {
  const storage = new Map();
  const player = await start(play, storage);
  player.game.go('controls');
  player.step();
  player.choose('Jump');
  expect(player.game.announced).toContain('Press a key or button for Jump (One)');
  act(player);
  expect([player.game.scene, player.row().slice(0, 11), storage.size]).toEqual([
    'controls',
    'Jump: Space',
    0,
  ]);
});

test('a mouse binds its left button on purpose only, and a reset asks first', async () => {
  const { game, row, click, find, step, tap, reach } = await start();
  game.go('controls');
  find('Back');
  const at = find('Jump');
  click(...at);
  click(...at);
  expect(game.announced).toContain('Press a key');
  step(30);
  click(...find('Use the left'));
  expect(row()).toMatch(/^Jump: Mouse.Left/);

  for (const [answers, first] of [
    [['Enter'], 'Mouse'],
    [['ArrowDown', 'Enter'], 'Space'],
  ]) {
    reach('Reset');
    tap('Enter');
    expect(game.announced).toBe('Reset all controls? Cancel');
    for (const key of answers) tap(key);
    reach('Jump');
    expect(row()).toContain(`Jump: ${first}`);
  }
});

test('a touch is not asked for a key', async () => {
  const { game, step } = await start();
  game.go('controls');
  game.press('uiConfirm', 'touch');
  step(2);
  expect(game.announced).toContain('Use a keyboard or a pad');
});

test('a refusal shows beside its row, and saves at risk offer the export at once', async () => {
  const { game, step, choose, tap } = await start();
  game.set({ temporary: true, canFullscreen: true });
  tap('Escape');
  expect(game.announced).toContain('Export to keep your progress');
  choose('Options');
  expect(game.announced).toMatch(/forgets saves.*Export saves$/);
  choose('Fullscreen');
  step(90);
  expect(game.announced).toMatch(/The browser refused.*Fullscreen: Off$/);
});

test('for a finger, rows grow, and a drag scrolls without pressing or sliding anything', async () => {
  const pressed = [];
  let level = 1;
  const rows = Array.from({ length: 11 }, (_, at) => button(`Row ${at}`, () => pressed.push(at)));
  rows.splice(
    4,
    0,
    slider(
      'Level',
      () => level,
      (value) => (level = value),
    ),
  );
  const { game, step } = await start((ctx) => createMenu(ctx, rows));
  const finger = (...points) => {
    points.forEach(([x, y], at) => {
      game.point(x, y, at < points.length - 1);
      game.set({ lastDevice: 'touch' });
      step();
    });
    step(30);
  };
  game.set({ fingerSize: 60, lastDevice: 'touch' });
  step();
  for (const y of [9, 67, 68, 127, 128]) finger([200, y], [200, y]);
  expect(pressed.splice(0)).toEqual([0, 0, 1, 1, 2]);
  finger([260, 280], [262, 200], [265, 160], [265, 160]);
  expect([pressed, level]).toEqual([[], 1]);
  finger([200, 9], [200, 9]);
  finger([400, 160], [240, 162], [240, 162]);
  expect([pressed, level]).toEqual([[2], 0]);
});

test('a tall menu follows the keys and the wheel', async () => {
  const pressed = [];
  const rows = Array.from({ length: 40 }, (_, at) => button(`Row ${at}`, () => pressed.push(at)));
  const { tap, click } = await start((ctx) => createMenu(ctx, rows));
  tap('WheelDown');
  click(240, 10);
  for (let count = 0; count < 3; count++) tap('ArrowUp');
  click(240, 310);
  expect(pressed).toEqual([2, 39]);
});

test("a pad's button is not taken from the other player", async () => {
  const { game, row, tap, step, reach } = await start();
  game.go('controls');
  step();
  tap('PadA', 'pad1');
  expect(game.announced).not.toContain('mouse');
  tap('PadB', 'pad1');
  expect(row()).toMatch(/^Jump: Space, K, Pad.B$/);
  reach('Fire');
  reach('Jump');
  expect(row()).toMatch(/^Jump: L, Pad.B$/);
});

test('Pause can be bound to P, back to Escape, and to the mouse, which can still resume', async () => {
  const { game, tap, choose, click, find, row } = await start();
  tap('Escape');
  for (const name of ['Options', 'Controls']) choose(name);
  for (const key of ['KeyP', 'Escape']) {
    choose('Pause');
    tap(key);
    expect(row()).toBe(`Pause: ${key.replace('Key', '')}, Pad\u00a0Start`);
  }
  choose('Pause');
  click(...find('Use the left'));
  for (const name of ['Back', 'Back']) choose(name);
  game.step(30);
  click(...find('Options'));
  expect(game.scene).toBe('options');
  choose('Back');
  game.step(30);
  click(...find('Resume'));
  expect(game.scene).toBe('first');
});

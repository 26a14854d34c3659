import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  anchor,
  button,
  createDialogue,
  createMenu,
  label,
  layoutText,
  pressBuffer,
} from '../../src/engine';
import {
  centerOn,
  countDown,
  middleOf,
  slider,
  toggle,
  tween,
  UI_ACTIONS,
  updateAll,
  wait,
} from '../../src/engine';
import { headless } from '../../src/engine/testing';
import { readBmFont } from '../../tools/assets/fonts/bmfont.ts';
import { bakeFont } from '../../tools/assets/fonts/outline-font.ts';
import { bakeSfxr } from '../../tools/assets/sounds/sfxr.ts';
import { Source } from '../../tools/assets/files/source.ts';
import { png } from '../support/files.ts';
import { forAll, int } from '../support/properties.ts';
import { tempFolder } from '../support/temp.ts';

const actions = { ...UI_ACTIONS, jump: ['Space', 'KeyZ', 'PadA'], fire: ['KeyX', 'PadX'] };
const start = (scene, storage) =>
  headless({ id: 'test', actions, scenes: { scene, cover: () => ({ draw() {} }) } }, storage);
const bare = (ctx) => ({ state: ctx, draw() {} });
const tap = (game, ...names) =>
  names.forEach((name) => (game.press(name), game.release(name), game.step(2)));

test('timers, tweens and coroutines count ticks, and stand still with their scene', async () => {
  const game = await start(bare);
  const { state: ctx } = game;
  const log = [];
  const box = { x: 0 };
  ctx.after(2, () => log.push(`after ${game.tick}`));
  const pulse = ctx.every(3, () => log.push(`every ${game.tick}`));
  const script = ctx.run(
    (function* () {
      yield* wait(1);
      yield* tween(box, { x: 8 }, 4, 'linear');
      log.push(`tweened ${game.tick}`);
    })(),
  );
  expect(Array.from({ length: 6 }, () => (game.step(), box.x))).toEqual([0, 2, 4, 6, 8, 8]);
  expect([log, script.done, pulse.done]).toEqual([
    ['after 1', 'every 2', 'every 5', 'tweened 5'],
    true,
    false,
  ]);
  ctx.push('cover');
  game.step(20);
  expect(log).toHaveLength(4);
});

test.each(['linear', 'in', 'out', 'inOut', 'back', 'bounce'])(
  'the easing %s runs from start to end without a leap',
  (easing) => {
    const box = { x: 0 };
    const path = [0, ...Array.from(tween(box, { x: 1 }, 200, easing), () => box.x)];
    expect(Math.max(...path.slice(1).map((x, at) => Math.abs(x - path[at])))).toBeLessThan(0.03);
    expect(box.x).toBe(1);
  },
);

test('a tween moves a getter, and refuses a field that is missing or no number', () => {
  class Box {
    #x = 10;
    get x() {
      return this.#x;
    }
    set x(x) {
      this.#x = x;
    }
  }
  const box = new Box();
  expect(Array.from(tween(box, { x: 14 }, 4, 'linear'), () => box.x)).toEqual([11, 12, 13, 14]);
  expect(() => tween({ x: 0 }, { y: 1 }, 4)).toThrow('"target.y"');
  expect(() => tween({ at: { x: 0 } }, { at: { x: 1 } }, 4)).toThrow('"to.at"');
});

test('a newer tween takes its fields from an older, which keeps the rest', async () => {
  const game = await start(bare);
  const box = { x: 0, y: 0 };
  game.state.run(tween(box, { x: 100, y: 100 }, 20, 'linear'));
  game.step(5);
  game.state.run(tween(box, { x: 0 }, 5, 'linear'));
  const path = [box.x, ...Array.from({ length: 6 }, () => (game.step(), box.x))];
  expect([path, path[5]]).toEqual([path.toSorted((a, b) => b - a), 0]);
  game.step(30);
  expect(box).toEqual({ x: 0, y: 100 });
});

test('a yield with no star waits as one with a star does, and never spins', async () => {
  const game = await start(bare);
  const log = [];
  function* inner() {
    yield wait(20);
  }
  function* script() {
    yield inner();
    log.push(game.tick);
    yield* wait(20);
    log.push(game.tick);
    for (let round = 0; round < 3; round++) yield wait(0);
    log.push(game.tick);
    yield 20;
  }
  game.state.run(script());
  expect(() => game.step(99)).toThrow('"yield" must be given nothing, or a coroutine');
  expect(log).toEqual([20, 40, 43]);
  game.state.after(1, script);
  expect(game.step).toThrow('Pass it to ctx.run');
});

test('numbers in a text are written out', async () => {
  const font = (await start(bare)).state.assets.font();
  expect(layoutText(font, ['hp ', 7, { text: 0, color: 0 }])).toEqual(layoutText(font, 'hp 70'));
});

test('each of a list is updated once, though updates take out themselves and others', () => {
  const items = [...'abcdef'].map((name) => ({ name, updates: 0 }));
  const [a, b, c, d, e, f] = items;
  updateAll(items, (item) => {
    item.updates++;
    if (item === b) items.splice(0, 2);
    if (item === d) items.splice(items.indexOf(e), 1);
  });
  expect([a, b, c, d, e, f].map(({ updates }) => updates)).toEqual([1, 1, 1, 1, 0, 1]);
  expect(items).toEqual([c, d, f]);
});

test('each place of a list is updated by itself, though its item is in another too', () => {
  const poison = {};
  for (const item of [poison, 'key', NaN, undefined]) {
    const items = [item, 0, item, item];
    let calls = 0;
    updateAll(items, () => ++calls !== 3);
    expect([calls, items]).toEqual([4, [item, 0, item]]);
  }
});

test('an update that sorts the list has no other item removed for it', () => {
  const items = [3, 2, 1];
  updateAll(items, (item) => (item === 1 && items.splice(0, 2, 2, 3), item !== 3));
  expect(items).toEqual([2, 1]);
});

test('a list is updated whole, with what joins it meanwhile, and then swept', () => {
  const items = [{ life: 1 }, { life: 2, spawns: true }, { life: 0 }];
  const lengths = [];
  updateAll(items, (item) => {
    if (item.spawns) items.push({ life: 5 });
    lengths.push(items.length);
    countDown(item, 'life');
    if (item.life === 0) return false;
  });
  expect([items.map(({ life }) => life), lengths]).toEqual([
    [1, 4],
    [3, 4, 4, 4],
  ]);
  expect(middleOf(centerOn({ x: 10, y: 20 }, { width: 4, height: 6 }))).toEqual({ x: 10, y: 20 });
});

test('a buffered press waits, and is used once', () => {
  const jump = pressBuffer(3);
  const taken = (ticks) => (
    Array.from({ length: ticks }, (_, at) => jump.update(at === 0)),
    jump.take()
  );
  expect([taken(3), jump.take(), taken(4)]).toEqual([true, false, false]);
});

test('rebinding swaps with a rival, spares the menus, and is saved', async () => {
  const storage = new Map();
  const first = await start(bare, storage);
  first.press('Space');
  first.step();
  expect(first.state.input.rebind('fire', first.state.input.listen())).toEqual(['jump']);
  const second = await start(bare, storage);
  const { input } = second.state;
  second.press('Space');
  second.step();
  expect([
    input.down('fire'),
    input.down('jump'),
    input.down('uiConfirm'),
    input.prompt('jump'),
  ]).toEqual([true, false, true, 'X']);
  expect(input.from('pad1').prompt('fire')).toBe('X');
  input.resetBindings();
  expect(input.prompt('jump')).toBe('Space');
});

test('a menu works by keys and by pointer, and tells screen readers', async () => {
  const state = { level: 0.5, on: false, pressed: 0 };
  const game = await start((ctx) =>
    createMenu(ctx, [
      label('Setup'),
      slider(
        'Level',
        () => state.level,
        (level) => (state.level = level),
      ),
      toggle(
        'Lamp',
        () => state.on,
        (on) => (state.on = on),
      ),
      button('Go', () => state.pressed++),
    ]),
  );
  game.step();
  expect(game.announced).toBe('Setup. Level: 50%');
  tap(game, 'uiRight', 'uiUp', 'uiConfirm', 'uiUp', 'uiConfirm');
  expect([state, game.announced]).toEqual([{ level: 0.6, on: true, pressed: 1 }, 'Lamp: On']);
  const drag = (...points) =>
    points.forEach((point, at) => (game.point(...point, at < points.length - 1), game.step()));
  drag([300, 150], [0, 0], [0, 0]);
  drag([240, 190], [240, 10]);
  drag([240, 190], [240, 190]);
  expect(state).toEqual({ level: 0, on: true, pressed: 2 });
});

test('a press first finishes a line of dialogue, then dismisses it', async () => {
  const game = await start(bare);
  const task = game.state.run(createDialogue(game.state).say('A long, long line', 'Owl'));
  game.step(2);
  tap(game, 'uiConfirm');
  expect([task.done, game.announced]).toEqual([false, 'Owl: A long, long line']);
  tap(game, 'uiConfirm');
  expect(task.done).toBe(true);
});

test('a picture larger than the screen is centred and cropped', () => {
  expect(anchor({ width: 481, height: 320 }, { width: 640, height: 512 })).toMatchObject({
    x: -80,
    y: -96,
  });
});

test('wrapping keeps every letter, in order and within the width', async () => {
  const font = (await start(bare)).state.assets.font();
  forAll(
    [
      fc.string({ unit: fc.constantFrom(...'aWiЖ猫  \n'), maxLength: 80, size: 'max' }),
      int(12, 120),
    ],
    (text, width) => {
      const { lines } = layoutText(font, text, width);
      expect(lines.flatMap(({ glyphs }) => glyphs.map(({ index }) => text[index])).join('')).toBe(
        text.replace(/\s/g, ''),
      );
      expect(Math.max(...lines.map((line) => line.width))).toBeLessThanOrEqual(width);
    },
  );
  expect(layoutText(font, '\ufeffe\u0301\r\nb')).toEqual(layoutText(font, 'é\nb'));
  const range = (from, to) =>
    Array.from({ length: to - from + 1 }, (_, at) => String.fromCodePoint(from + at));
  const wanted = [
    ...range(0x21, 0x7e),
    ...range(0xc0, 0x17f),
    ...range(0x218, 0x21b),
    ...range(0x3a3, 0x3ce),
    ...range(0x400, 0x45f),
  ];
  expect(wanted.filter((letter) => !font.glyphs[letter])).toEqual([]);
});

test('a pixel TTF is baked at its own size', () => {
  const bytes = readFileSync(createRequire(import.meta.url).resolve('galmuri/dist/Galmuri7.ttf'));
  expect(bakeFont(bytes, { keep: /[A-Z]/ })).toEqual(bakeFont(bytes, { keep: /[A-Z]/, size: 8 }));
});

test.each([
  '\ufeffinfo face="char id=1"\r\ncommon lineHeight=9\r\npage id=0 file="Page.PNG"\r\nchar id=65 x=1 y=0 width=2 height=1 xoffset=-1 yoffset=3 xadvance=4\r\nkerning first=65 second=65 amount=-1',
  '<font><common lineHeight="9"/><pages><page id="0" file="page.png"/></pages><chars count="1"><char id="65" x="1" y="0"\n width="2" height="1" xoffset="-1" yoffset="3" xadvance="4"/></chars><kerning first="65" second="65" amount="-1"/></font>',
])('BMFont form %# is read', (text) => {
  const folder = tempFolder({
    'a.fnt': text,
    'page.png': png(3, 1, (x) => (x === 1 ? 0xffffff : 0)),
  });
  const { lineHeight, glyphs, kerning } = readBmFont(new Source(join(folder, 'a.fnt'), folder));
  expect([lineHeight, kerning, [...glyphs.A.bitmap.data]]).toEqual([
    9,
    { AA: -1 },
    [255, 255, 255, 255, 255, 255, 255, 0],
  ]);
  expect(glyphs.A).toMatchObject({ left: -1, top: 3, advance: 4 });
});

test('an sfxr effect bakes to the same audible WAV each time', () => {
  const noise = { wave_type: 3, p_base_freq: 0.3, p_env_decay: 0.3 };
  const { bytes } = bakeSfxr(noise);
  expect([
    bytes.toString('latin1', 0, 4),
    new Set(bytes).size > 50,
    bytes.equals(bakeSfxr(noise).bytes),
  ]).toEqual(['RIFF', true, true]);
  expect(() => bakeSfxr({ ...noise, p_env_decay: 99 })).toThrow('"p_env_decay"');
});

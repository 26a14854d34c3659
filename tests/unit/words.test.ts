// Sound, lists, typing, dialogue and languages, without a screen.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createDialogue,
  createList,
  createMenu,
  createScreens,
  createTextField,
} from '../../src/engine';
import { label, layoutText, SCREEN_ACTIONS } from '../../src/engine';
import { headless, replay } from '../../src/engine/testing';
import { loopMarkerOf } from '../../tools/assets/sounds/markers.ts';
import { importFolder } from '../support/assets.ts';
import { png, wav, withLoop } from '../support/files.ts';

const draw = () => {};
const define = (play, more) => ({
  id: 'words',
  actions: SCREEN_ACTIONS,
  ...more,
  scenes: { play, ...more?.scenes },
});
const start = (play, more, storage) => headless(define(play, more), storage);

function tap(game, ...actions) {
  for (const action of actions) {
    game.press(action);
    game.step();
    game.release(action);
    game.step();
  }
}

/** The header pages of an Ogg Vorbis file, with the comments cut over two of them. */
function ogg(comments) {
  const word = (number) => Buffer.from(new Uint32Array([number]).buffer);
  const page = (body) =>
    Buffer.concat([Buffer.from('OggS'), Buffer.alloc(22), Buffer.from([1, body.length]), body]);
  const first = Buffer.concat([Buffer.from('\x01vorbis'), Buffer.alloc(5), word(22050)]);
  const rest = Buffer.concat([
    Buffer.from('\x03vorbis'),
    word(0),
    word(comments.length),
    ...comments.flatMap((one) => [word(one.length), Buffer.from(one)]),
  ]);
  return Buffer.concat([first, rest.subarray(0, 24), rest.subarray(24)].map(page));
}

test('loop markers are read from WAV and Ogg, and a damaged file has none or some, but never throws', () => {
  const marked = withLoop(
    wav(1, () => 0, 8000),
    2000,
    5999,
  );
  // The length of the comment that follows is the character "1".
  const comments = ['loopstart=11025', `TITLE=${'x'.repeat(43)}`, 'LOOPLENGTH=22050'];
  expect(loopMarkerOf(marked)).toEqual({ loopFrom: 0.25, loopTo: 0.75 });
  expect(loopMarkerOf(ogg(comments))).toEqual({ loopFrom: 0.5, loopTo: 1.5 });
  expect(loopMarkerOf(ogg(['LOOP_START=0', 'LOOPEND=22050']))).toEqual({ loopFrom: 0, loopTo: 1 });
  expect([wav(0.1, () => 0), ogg(['LOOPSTART=soon'])].map(loopMarkerOf)).toEqual([
    undefined,
    undefined,
  ]);
  for (const file of [
    ogg(comments),
    withLoop(
      wav(0.001, () => 0),
      1,
      2,
    ),
  ]) {
    for (let length = 0; length < file.length; length++) {
      expect(() => loopMarkerOf(file.subarray(0, length))).not.toThrow();
    }
  }
});

test('a test hears loops, places, markers and jingles', async () => {
  const { pack } = await importFolder({
    'hum.wav': withLoop(
      wav(1, () => 0, 8000),
      2000,
      7999,
    ),
  });
  const camera = { x: 0, y: 0 };
  const play = (ctx) => {
    const view = ctx.view({ camera });
    ctx.audio.music('hum');
    return {
      state: { ctx, view, hum: ctx.audio.loop('hum', { at: { x: 120, y: 0 }, view }) },
      draw,
    };
  };
  const game = await start(play, {
    assets: { '': pack },
    scenes: { top: (ctx) => ({ update: ctx.pop, draw }) },
  });
  const { ctx, view, hum } = game.state;
  expect([game.loopFrom, game.loops]).toEqual([
    0.25,
    [{ key: 'hum', volume: 1, pitch: 1, pan: 0.4 }],
  ]);
  camera.x = 600;
  hum.set({ pitch: 2 });
  expect(game.loops).toEqual([{ key: 'hum', volume: 0.5, pitch: 2, pan: -0.8 }]);
  ctx.audio.play('hum', { at: { x: 600, y: 185 }, view, reach: 100 });
  ctx.audio.jingle('hum');
  expect([game.played, game.jingles]).toEqual([
    [{ key: 'hum', volume: 0.75, pitch: 1, pan: 0 }],
    ['hum'],
  ]);
  const counts = [() => ctx.push('top'), draw, hum.stop].map(
    (act) => (act(), game.step(), game.loops.length),
  );
  expect(counts).toEqual([0, 1, 0]);
});

test('a held action repeats after 24 ticks, and then every 6', async () => {
  const ticks = [];
  const game = await start((ctx) => ({
    draw,
    update: () => ctx.input.repeated('uiUp') && ticks.push(ctx.tick),
  }));
  game.press('uiUp');
  game.step(40);
  expect(ticks).toEqual([0, 24, 30, 36]);
});

test('a grid is worked by keys, wheel, drag and click, and draws only what is in view', async () => {
  const [drawn, chosen] = [[], []];
  const items = [...Array(10_001).keys()];
  const area = { x: 100, y: 100, width: 100, height: 50 };
  const game = await start((ctx) =>
    createList(ctx, {
      items,
      area,
      cell: { width: 30, height: 20 },
      drawCell: (_, item) => drawn.push(item),
      onChoose: (item) => chosen.push(item),
    }),
  );
  const point = (...steps) => steps.forEach((where) => (game.point(...where), game.step()));
  tap(game, 'uiLeft', 'uiUp', 'uiConfirm');
  game.draw();
  expect(drawn).toEqual([9993, 9994, 9995, 9996, 9997, 9998, 9999, 10_000]);
  tap(game, 'uiDown');
  expect(game.state).toEqual({ focus: 1, scroll: 0 });
  point([110, 140]);
  tap(game, 'WheelDown');
  point([110, 140, true], [110, 110, true], [110, 110]);
  expect(game.state.scroll).toBe(70);
  game.step(30);
  point([140, 111, true], [140, 111]);
  expect(chosen).toEqual([10_000, 13]);
  items.length = 2;
  game.step();
  expect(game.state).toEqual({ focus: 1, scroll: 0 });
});

test('a finger can leave a list by its cross', async () => {
  const area = { x: 100, y: 100, width: 100, height: 50 };
  const left = [];
  const game = await start((ctx) =>
    createList(ctx, {
      items: [1],
      area,
      cell: { height: 20 },
      drawCell: draw,
      onCancel: () => left.push(ctx.tick),
    }),
  );
  for (const where of [
    [50, 90, true],
    [50, 90],
    [190, 90, true],
    [190, 90],
  ]) {
    game.point(...where);
    game.step();
  }
  expect(left).toEqual([3]);
});

test('the press that closes a dialogue does not open it again', async () => {
  const game = await start((ctx) => {
    const dialogue = createDialogue(ctx);
    const state = { talks: 0 };
    function update() {
      if (dialogue.isOpen || !ctx.input.pressed('uiConfirm')) return;
      state.talks++;
      ctx.run(dialogue.say('A long enough line.'));
    }
    return { state, update, draw };
  });
  tap(game, 'uiConfirm', 'uiConfirm', 'uiConfirm');
  expect(game.state.talks).toBe(1);
  tap(game, 'uiConfirm');
  expect(game.state.talks).toBe(2);
});

test('a text field keeps to its length and its letters, and a pad can write in it', async () => {
  const done = [];
  const game = await start((ctx) =>
    createTextField(ctx, {
      text: 'a1',
      maxLength: 4,
      allow: /[a-zé]/g,
      letters: 'x2y',
      onDone: (text) => done.push(text),
    }),
  );
  game.type('be\u0301\n?cd', { key: 'ArrowLeft' }, { key: 'Backspace' }, { key: 'Enter' }, 'z');
  game.step();
  game.draw();
  tap(game, 'uiCancel', 'uiRight', 'uiConfirm', 'uiRight', 'uiRight', 'uiConfirm');
  expect(done).toEqual(['abc', 'ayc']);
});

test('dialogue comes in pages that lose no word, and mashing never answers a question', async () => {
  const words = Array.from({ length: 150 }, (_, at) => `word${at}`).join(' ');
  const game = await start((ctx) => {
    const dialogue = createDialogue(ctx);
    const state = { answer: -1 };
    ctx.run(
      (function* () {
        yield* dialogue.say(words);
        state.answer = yield* dialogue.ask('Well?', ['Yes', 'No'], 'Ann');
      })(),
    );
    return { state, draw: dialogue.draw };
  });
  const pages = new Set();
  for (let press = 0; press < 40; press++) {
    tap(game, 'uiConfirm');
    game.step(6);
    game.draw();
    pages.add(game.announced);
  }
  expect(pages.size).toBeGreaterThan(3);
  expect([[...pages].join(' '), game.state.answer]).toEqual([`${words} Ann: Well?`, -1]);
  game.step(20);
  tap(game, 'uiDown');
  game.draw();
  tap(game, 'uiConfirm');
  expect(game.state.answer).toBe(1);
});

test('a row of a menu can have an icon, which is read out by its text', async () => {
  const { pack } = await importFolder({ 'coin.png': png(4, 4, () => 1) });
  const game = await start(
    (ctx) => createMenu(ctx, [label(['3 ', { sprite: 'coin', text: 'coins' }])]),
    { assets: { '': pack } },
  );
  game.step();
  game.draw();
  expect(game.announced).toBe('3 coins. ');
});

test('the language is the browser’s until the player chooses, and is saved and replayed', async () => {
  const languages = {
    en: { name: 'English' },
    'pt-BR': { name: 'Português', words: { Options: 'Opções' } },
    de: { name: 'Deutsch' },
  };
  const play = (ctx) => {
    const state = { hello: '' };
    const update = () => {
      state.hello = ctx.language.pick({ en: 'Hello', 'pt-BR': 'Olá', de: 'Hallo' });
      if (ctx.input.pressed('pause')) ctx.push('options');
    };
    return { state, update, draw };
  };
  const more = { languages, scenes: createScreens() };
  const storage = new Map();
  const game = await start(play, more, storage);
  game.set({ locales: ['fr', 'PT-pt', 'de'] });
  game.step();
  expect(game.state.hello).toBe('Olá');
  tap(game, 'pause');
  expect(game.announced).toBe('Opções. Language: Português');
  tap(game, 'uiRight', 'uiCancel');
  const [again, later] = [
    await replay(define(play, more), game.recording()),
    await start(play, more, storage),
  ];
  later.step();
  expect([game, again, later].map(({ state }) => state.hello)).toEqual(['Hallo', 'Hallo', 'Hallo']);
});

test('each letter comes from the first font that has it, on one baseline', async () => {
  const font = (lineHeight, ...glyphs) =>
    `common lineHeight=${lineHeight}\npage id=0 file="page.png"\n` +
    glyphs
      .map(
        ([id, top, advance]) =>
          `char id=${id} x=0 y=0 width=2 height=4 xoffset=0 yoffset=${top} xadvance=${advance}`,
      )
      .join('\n');
  const { pack } = await importFolder({
    'page.png': png(2, 4, () => 0xffffff),
    'main.fnt': font(8, [72, 2, 3]),
    'other.fnt': font(20, [72, 10, 9], [0x5c71, 11, 7]),
  });
  const { assets } = (
    await start((ctx) => ({ state: ctx, draw }), { assets: { '': pack }, fonts: ['main', 'other'] })
  ).state;
  const { lineHeight, glyphs } = assets.font();
  expect([lineHeight, glyphs.H.advance, glyphs['山'].advance, glyphs['山'].frame.top]).toEqual([
    8, 3, 7, 3,
  ]);
  expect(glyphs.ж.frame.page).toBe(0);
});

test('Chinese and Japanese wrap by their rules', () => {
  const glyph = { advance: 10, frame: { left: 0, width: 10 } };
  const font = {
    lineHeight: 10,
    kerning: {},
    glyphs: { '': glyph, ' ': { advance: 10, frame: { left: 0, width: 0 } } },
  };
  const linesOf = (text, letters) =>
    layoutText(font, text, 10 * letters).lines.map(({ glyphs }) =>
      glyphs.map(({ index }) => [...text][index]).join(''),
    );
  expect(linesOf('HP が回復しました。', 5)).toEqual(['HPが回', '復しまし', 'た。']);
  expect(linesOf('これは「Pixel」です', 7)).toEqual(['これは', '「Pixel」', 'です']);
  const word = fc.constantFrom('山', 'かっ', 'は。', '「川」', '好，', 'ロー', 'ab');
  fc.assert(
    fc.property(
      fc.array(word, { minLength: 1 }),
      fc.integer({ min: 8, max: 12 }),
      (words, letters) => {
        const lines = linesOf(words.join(''), letters);
        expect(lines.join('')).toBe(words.join(''));
        expect(
          lines.filter((line) => line.length > letters || /^[っ。」，ー]|「$/.test(line)),
        ).toEqual([]);
      },
    ),
    { seed: 1 },
  );
});

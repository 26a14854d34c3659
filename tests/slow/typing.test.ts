import { expect, test } from 'vitest';
import { NATIVE, open } from '../browser/support/browser.ts';
import { devServer, noteAfter, started } from '../browser/support/dev-server.ts';
import { tapAudio } from '../browser/support/probes.ts';
import { png, wav } from '../support/files.ts';

function scenesOf(createTextField) {
  function menu(ctx) {
    const state = { name: '', jumps: 0, confirms: 0 };
    function update() {
      if (ctx.input.pressed('jump')) state.jumps++;
      if (!ctx.input.pressed('uiConfirm')) return;
      state.confirms++;
      ctx.push('naming');
    }
    return { state, update, resume: (name) => (state.name = name), draw() {} };
  }
  return { menu, naming: (ctx) => createTextField(ctx, { maxLength: 40, onDone: ctx.pop }) };
}

const run = (page, ticks = 2) => page.evaluate((ticks) => runFrames(ticks), ticks);

test('fast keys, a composition and a paste arrive whole, fire no action, and replay under Node', async () => {
  const server = await devServer({
    'public/icon.png': png(1, 1, () => 0),
    'src/game/main.ts': `import { createTextField, UI_ACTIONS } from '../engine';
      import { startGame } from '../engine/browser';
      const scenes = (${scenesOf})(createTextField);
      window.game = await startGame({ id: 'dev', scenes, actions: { ...UI_ACTIONS, jump: ['KeyJ'] } });`,
  });
  const page = await open({ url: server.url, permissions: ['clipboard-read', 'clipboard-write'] });
  await started(page);
  const { keyboard, cdp } = page;
  await keyboard.down('Enter');
  await run(page);
  // Still held, it repeats.
  await keyboard.down('Enter');
  await keyboard.up('Enter');
  await keyboard.type('abcdef JjWw x');
  await keyboard.press('Backspace');
  for (const text of ['y', 'や', 'やm', 'やま', '山']) {
    await cdp.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
    await run(page, 1);
  }
  await cdp.send('Input.insertText', { text: '山田' });
  await page.evaluate(() => navigator.clipboard.writeText('é😀'));
  for (const key of ['Control+V', 'Home', 'Delete', 'A']) await keyboard.press(key);
  await keyboard.down('Enter');
  await run(page);
  await keyboard.down('Enter');
  await keyboard.up('Enter');
  await keyboard.press('j');
  await run(page, 4);

  const state = { name: 'Abcdef JjWw 山田é😀', jumps: 1, confirms: 1 };
  expect(await page.evaluate(() => game.state)).toEqual(state);
  const { createTextField, UI_ACTIONS } = await server.load('/src/engine/index.ts');
  const { replay } = await server.load('/src/engine/testing/index.ts');
  const definition = {
    id: 'dev',
    scenes: scenesOf(createTextField),
    actions: { ...UI_ACTIONS, jump: ['KeyJ'] },
  };
  expect((await replay(definition, await page.evaluate(() => game.recording()))).state).toEqual(
    state,
  );
  expect(page.problems).toEqual([]);
});

test('in a page, a tap on the text gives a phone a field to type in, and the game keeps the focus', async () => {
  const page = await open({ screen: NATIVE, hasTouch: true });
  await page.evaluate(async () => {
    window.focuses = [];
    const parent = document.body.appendChild(document.createElement('div'));
    document.body.style.margin = 0;
    function scene(ctx) {
      const field = engine.createTextField(ctx, { onDone() {} });
      return { ...field, update: () => (field.update(), focuses.push(ctx.focused)) };
    }
    await play(scene, { actions: engine.UI_ACTIONS }, { parent });
    runFrames(2);
    addEventListener('touchend', () => (window.during = document.activeElement.tagName));
  });
  await page.touchscreen.tap(240, 24);
  await page.keyboard.insertText('Zoë');
  await run(page);
  expect(await page.evaluate(() => [during, game.state.text, focuses.includes(false)])).toEqual([
    'INPUT',
    'Zoë',
    false,
  ]);
});

async function nameField(options) {
  const page = await open({ screen: NATIVE, hasTouch: true });
  await page.evaluate(async (options) => {
    const scene = (ctx) => engine.createTextField(ctx, { onDone() {}, ...options });
    await play(scene, { actions: engine.UI_ACTIONS });
    runFrames(2);
  }, options);
  return page;
}

test("a phone's keyboard is asked for by a tap on the text, and not on the grid", async () => {
  const page = await nameField();
  async function modeAfterTap(x, y) {
    await page.touchscreen.tap(x, y);
    await run(page, 3);
    return page.evaluate(() => document.activeElement.inputMode);
  }
  expect(await modeAfterTap(240, 90)).toBe('none');
  expect(await page.evaluate(() => game.state.text)).toHaveLength(1);
  expect(await modeAfterTap(240, 24)).toBe('text');
  expect(await modeAfterTap(240, 90)).toBe('none');
});

test.each([
  [20, '한글a'],
  [1, '한'],
])(
  'Korean that comes as deletes and inserts gives whole syllables, up to %i',
  async (maxLength, name) => {
    const page = await nameField({ maxLength });
    // As an iPhone does it: each letter is made from what the field still holds.
    for (const [held, made] of [
      ['', 'ㅎ'],
      ['ㅎ', '하'],
      ['하', '한'],
      ['', 'ㄱ'],
      ['ㄱ', '그'],
      ['그', '글'],
      ['', 'a'],
    ]) {
      const wasHeld = await page.evaluate(
        ([held, made]) => {
          const wasHeld = document.activeElement.value.endsWith(held);
          if (held) document.execCommand('delete');
          document.execCommand('insertText', false, made);
          return (runFrames(), wasHeld);
        },
        [held, made],
      );
      expect(wasHeld).toBe(true);
    }
    expect(await page.evaluate(() => game.state.text)).toBe(name);
  },
);

test('no loop doubles after a reload, whether the past replays or the state is carried', async () => {
  const PLAY = 'src/game/main.ts';
  const server = await devServer({
    'public/assets/hum.wav': wav(0.1, () => 0.1),
    [PLAY]: `import assets from 'virtual:assets';
      import { startGame } from '../engine/browser';
      function play(ctx) {
        const state = { x: 0, kept: undefined };
        let stray;
        ctx.audio.loop('hum');
        return {
          state,
          update() {
            state.x += 1;
            state.kept ??= ctx.audio.loop('hum');
            stray ??= ctx.audio.loop('hum');
            state.kept.set({ volume: window.quiet ? 0 : 1 });
          },
          draw: (g) => g.rect({ x: 0, y: 0, width: 9, height: 9 }, 0xff),
        };
      }
      window.game = await startGame({ id: 'dev', assets, scenes: { play } });`,
  });
  const page = await open({ url: server.url, before: [tapAudio] });
  await started(page);
  await page.mouse.click(9, 9);
  const loops = async () => {
    await run(page, 40);
    return page.evaluate(() =>
      listen(0.4)
        .then(() => listen(0.1))
        .then(({ left }) => Math.round(10 * Math.max(...left))),
    );
  };
  await expect.poll(loops, { timeout: 9000 }).toBe(3);
  await noteAfter(page, () => server.edit(PLAY, '0xff)', '0xff00)'));
  expect(await loops()).toBe(3);
  expect(await noteAfter(page, () => server.edit(PLAY, 'x += 1', 'x += 2'))).toMatch(
    /state was copied/,
  );
  expect(await loops()).toBe(3);
  await page.evaluate(() => (window.quiet = true));
  expect(await loops()).toBe(2);
});

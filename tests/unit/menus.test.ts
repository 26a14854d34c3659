import { describe, expect, test } from 'vitest';
import {
  button,
  choice,
  createList,
  createMenu,
  label,
  toggle,
  UI_ACTIONS,
} from '../../src/engine';
import { headless, replay } from '../../src/engine/testing';

const actions = { ...UI_ACTIONS, sword: ['Space'], shoot: ['MouseLeft'], bag: ['KeyI'] };
const items = Array.from({ length: 100 }, (_, at) => `Item ${at}`);
const area = { x: 140, y: 0, width: 200, height: 320 };

const KINDS = {
  menu: (ctx, choose) =>
    createMenu(
      ctx,
      items.map((item) => button(item, choose)),
    ),
  list: (ctx, onChoose) =>
    createList(ctx, { items, area, cell: { height: 20 }, drawCell() {}, onChoose, textOf: String }),
};

describe.each(Object.keys(KINDS))('a %s', (kind) => {
  /** `opens` says on which tick of play it does. */
  async function start(opens, isPushed = true) {
    const chosen = [];
    const screen = (ctx) => KINDS[kind](ctx, () => chosen.push(ctx.tick));
    function play(ctx) {
      let inside;
      function update() {
        if (!inside && opens(ctx)) inside = isPushed ? ctx.push('screen') : screen(ctx);
        inside?.update();
      }
      return { update, draw() {} };
    }
    const definition = { id: 'menus', actions, scenes: { play, screen } };
    const game = await headless(definition);
    const tap = (key, ticks = 5) => (game.press(key), game.release(key), game.step(ticks));
    const click = () => (game.point(240, 160, true), game.point(240, 160), game.step(5));
    game.step();
    return { game, definition, chosen, tap, click };
  }

  test.each([true, false])(
    'that opens under a hammered sword waits (pushed: %s)',
    async (isPushed) => {
      const { game, definition, chosen, tap } = await start((ctx) => ctx.tick === 6, isPushed);
      for (let press = 0; press < 9; press++) tap('Space');
      game.step(10);
      tap('Space', 16);
      expect(chosen).toEqual([]);
      for (let press = 0; press < 2; press++) tap('Space');
      await replay(definition, game.recording());
      expect(chosen).toEqual([72, 77, 72, 77]);
    },
  );

  test('that opens under a hammered mouse waits', async () => {
    const { game, chosen, click } = await start((ctx) => ctx.tick === 8);
    for (let press = 0; press < 9; press++) click();
    expect(chosen).toEqual([]);
    game.step(30);
    click();
    expect(chosen).toHaveLength(1);
  });

  test.each(['KeyI', 'Enter'])('that %s opens takes a press at once', async (key) => {
    const { chosen, tap } = await start(
      (ctx) => ctx.input.pressed('bag') || ctx.input.pressed('uiConfirm'),
    );
    tap(key, key === 'Enter' ? 2 : 1);
    tap('Space');
    expect(chosen).toHaveLength(1);
  });

  test('follows End, Home and the page keys', async () => {
    const { game, tap } = await start(() => true);
    const after = (key) => (tap(key), Number(game.announced.slice(5)));
    const page = kind === 'list' ? 16 : 15;
    expect(['PageDown', 'End', 'PageDown', 'PageUp', 'Home'].map(after)).toEqual([
      page,
      99,
      99,
      99 - page,
      0,
    ]);
  });
});

test("a row's value is not translated, unless it is a toggle's or a choice's", async () => {
  const rows = [
    button('Back', () => {}, 'Back'),
    toggle(
      'Back',
      () => true,
      () => {},
    ),
    choice(
      'Back',
      ['Back'],
      () => 'Back',
      () => {},
    ),
  ];
  const game = await headless({
    id: 'names',
    actions,
    scenes: { menu: (ctx) => createMenu(ctx, [label(['Back']), ...rows]) },
    languages: { de: { name: 'Deutsch', words: { Back: 'Zurück', On: 'An' } } },
  });
  const said = rows.map(() => {
    game.step(2);
    const { announced } = game;
    game.press('uiDown');
    game.release('uiDown');
    return announced;
  });
  expect(said).toEqual(['Back. Zurück: Back', 'Zurück: An', 'Zurück: Zurück']);
});

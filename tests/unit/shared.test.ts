import { expect, test } from 'vitest';
import { Signal } from '../../src/engine';
import { headless, replay } from '../../src/engine/testing';

test('a signal calls each listener once, in order, and not one that has just been disconnected', () => {
  const [bell, heard] = [new Signal(), []];
  const listener = (name, act) => ({
    hear(value) {
      heard.push(name + value);
      act?.(this);
    },
  });
  const [third, late] = [listener('c'), listener('d')];
  const first = listener(
    'a',
    (self) => (
      bell.disconnect(self, 'hear'),
      bell.disconnect(third, 'hear'),
      bell.connect(late, 'hear')
    ),
  );
  const second = listener('b');
  for (const one of [first, second, third, second]) bell.connect(one, 'hear');
  bell.emit(1);
  bell.emit(2);
  expect(heard).toEqual(['a1', 'b1', 'b2', 'd2']);
  expect(() => bell.connect(first, 'here')).toThrow(/"method" must be the name/);
  expect(() => bell.connect(undefined, 'hear')).toThrow(/"target"/);
});

test('setShared replaces an object for the scenes that follow, and in a replay', async () => {
  let ctx;
  function play(given) {
    ctx = given;
    const world = ctx.shared('world', () => ({ day: 0 }));
    function update() {
      world.day++;
      if (ctx.tick !== 2) return;
      ctx.setShared('world', { day: 10 });
      ctx.go('play');
    }
    return { state: world, update, draw: () => ctx.setShared('world', {}) };
  }
  const definition = { id: 'shared', scenes: { play } };
  const game = await headless(definition);
  game.step(5);
  expect([...game.shared]).toEqual([['world', { day: 12 }]]);
  expect(game.state).toBe(game.shared.get('world'));
  expect(() => game.draw()).toThrow(/ctx.setShared cannot be used in draw/);
  expect(() => ctx.setShared('world', null)).toThrow(/"object" must be an object/);
  expect((await replay(definition, game.recording())).shared).toEqual(game.shared);
});

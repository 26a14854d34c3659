// The steps that a headless game and `npm run shot` share, and the state as `shot` writes it.
import { expect, test } from 'vitest';
import { createTextField, UI_ACTIONS } from '../../src/engine';
import { plainOf } from '../../src/engine/replay/plain';
import { headless, replay } from '../../src/engine/testing';

const actions = { right: ['KeyD'], jump: ['Space'], wait: ['KeyZ'], ...UI_ACTIONS };

function play(ctx) {
  const { input } = ctx;
  const log = [];
  function update() {
    for (const action of ['right', 'jump', 'wait']) {
      for (const how of ['released', 'pressed'])
        if (input[how](action)) log.push(`${ctx.tick} ${action} ${how}`);
    }
    const { pressed, released, x, y } = input.pointer;
    if (pressed || released) log.push(`${ctx.tick} ${pressed ? 'down' : 'up'} ${x},${y}`);
    ctx.hitStop(5);
  }
  return { state: log, update, draw() {} };
}
const definition = { id: 'steps', actions, scenes: { play } };

test('each step holds for its ticks, and is let go as it ends', async () => {
  const game = await headless(definition);
  game.play('right:3  right+jump:2\nwait:2 shot KeyD KeyD wait click:120,80 drag:1,2,30,40 right');
  game.play('right wait:1');
  expect(game.state).toEqual([
    '0 right pressed',
    '3 right released',
    '3 right pressed',
    '3 jump pressed',
    '5 right released',
    '5 jump released',
    '7 right pressed',
    '8 right released',
    '8 right pressed',
    '9 right released',
    '9 wait pressed',
    '10 wait released',
    '10 down 120,80',
    '11 up 120,80',
    '12 down 1,2',
    '14 up 30,40',
    '15 right pressed',
    '16 right released',
    '16 right pressed',
    '17 right released',
  ]);
  expect([game.tick, (await replay(definition, game.recording())).state]).toEqual([18, game.state]);
});

test('a text is typed, and so are the keys that edit it', async () => {
  let name;
  const scenes = { play: (ctx) => createTextField(ctx, { onDone: (text) => (name = text) }) };
  (await headless({ ...definition, scenes })).play('wait:1 type:"Ada B" type:yy Backspace Enter');
  expect(name).toBe('Ada By');
});

test.each([
  ['right rihgt:3', 'Did you mean "right"?'],
  ['jump+KeyDD', 'Did you mean "KeyD"?'],
  ['right:0', 'a whole number of ticks'],
  ['right:1.5', 'a whole number of ticks'],
  ['wait:', 'a whole number of ticks'],
  ['click:5', 'needs x,y'],
  ['drag:1,2,3,', 'needs x,y,x,y'],
])('%s is an error, and nothing is played', async (steps, message) => {
  const game = await headless(definition);
  expect(() => game.play(steps)).toThrow(message);
  expect(game.tick).toBe(0);
});

test('any state can be written as JSON', () => {
  const [hero, world] = [{ x: NaN }, { bag: new Map([['key', new Set([1n])]]), act() {} }];
  const state = { hero, things: [hero, { world }], world, grid: Uint8Array.of(1, 2) };
  Object.assign(world, { state });
  expect(JSON.parse(JSON.stringify(plainOf(state, 'state')))).toEqual({
    hero: { x: 'NaN' },
    things: [{ x: 'NaN' }, { world: '(see state.world)' }],
    world: { bag: { key: ['1'] }, state: '(see state)' },
    grid: [1, 2],
  });
});

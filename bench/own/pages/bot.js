/** The planted crashes that the bot, and random keys, find in one of bench/own/bot-games. */
import { createRandom } from '../../../src/engine/index.ts';
import { headless, playtest } from '../../../src/engine/testing/index.ts';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz ', { key: 'Enter' }, { key: 'Backspace' }];

/** Every few ticks it presses or lets go of an action, types, and moves or clicks. A crash starts the game again. */
export async function byRandomKeys(definition, ticks, seed) {
  const random = createRandom(seed);
  const actions = Object.keys(definition.actions ?? {});
  const found = new Set();
  for (let left = ticks; left > 0;) {
    const game = await headless({ ...definition, seed: random.int(1, 1e9) });
    try {
      for (; left > 0; left--) {
        if (random.chance(0.25)) {
          for (const action of actions) game[random.chance(0.25) ? 'press' : 'release'](action);
          if (random.chance(0.5))
            game.point(random.int(0, 479), random.int(0, 319), random.chance(0.5));
          game.type(random.pick(LETTERS));
        }
        game.step();
        if (left % 10 === 0) game.draw();
      }
    } catch ({ message }) {
      found.add(message);
      left--;
    }
  }
  return [...found];
}

export async function byBot(definition, ticks, seed) {
  const { faults } = await playtest(definition, { ticks, seed });
  return [...new Set(faults.map(({ message }) => message))];
}

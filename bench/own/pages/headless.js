// Five minutes of the sample's first level, by a hero who circles and shoots.
import { headless } from '../../../src/engine/testing';
import { game as sample } from '../../../src/game/game';

/** In milliseconds. */
globalThis.timeOfTick = async () => {
  const start = (ctx) => (ctx.go('play', { level: 0, players: 1 }), { draw() {} });
  const game = await headless({ ...sample, scenes: { start, ...sample.scenes } });
  const began = performance.now();
  game.press('fire');
  for (let second = 0; second < 300; second++) {
    ['right', 'up', 'left', 'down'].forEach((way, at) =>
      game[at === second % 4 ? 'press' : 'release'](way),
    );
    game.state.heroes[0].hearts = 5;
    game.step(60);
  }
  if (game.scene !== 'play') throw new Error(`The run ended in the scene "${game.scene}".`);
  return (performance.now() - began) / game.tick;
};

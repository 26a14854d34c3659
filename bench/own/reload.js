/* global document, game, probe */
/** How a hot reload's time grows with the length of play, in a game with 3,000 things. */
import { copyProject, onDevServer, reloadTime } from './project.js';

const gameOf = (color) => `import { createSpatialHash } from '../engine';
import { startGame } from '../engine/browser';
class Foe {
  width = 4;
  height = 4;
  hp = 3;
  age = 0;
  constructor(public x: number, public y: number) {}
}
function play(ctx) {
  const spawn = () => new Foe(ctx.random.range(0, 480), ctx.random.range(0, 320));
  const foes = Array.from({ length: 3000 }, spawn);
  const hash = createSpatialHash(8);
  return {
    state: { foes },
    update() {
      for (const foe of foes) Object.assign(foe, { x: (foe.x + 0.5) % 480, age: foe.age + 1 });
      hash.fill(foes);
      hash.pairs((a) => a.hp--);
      foes[ctx.tick % 3000] = spawn();
    },
    draw: (g) => foes.forEach((foe) => g.rect(foe, ${color})),
  };
}
window.game = await startGame({ id: 'reload', scenes: { play } });`;

async function play(ticks) {
  const stage = document.querySelector('[role=application]');
  stage.hidden = true;
  while (game.viewport.picture.width > 0) await new Promise(probe.realFrame);
  for (const end = game.tick + ticks; game.tick < end;) probe.frame(12);
  stage.hidden = false;
}

export default {
  name: 'reload',
  async run(tools) {
    const project = copyProject(tools, 'reload');
    const save = (color) => project.write('src/game/main.ts', gameOf(color));
    save(0);
    const [short, long] = await onDevServer(tools, project, async (page) => {
      // A carry starts the recording afresh, so each round plays for the whole time again.
      const after = (ticks, rounds) =>
        reloadTime(tools, page, (round) => save(ticks + round), {
          rounds,
          before: () => page.evaluate(play, ticks),
        });
      await after(60, 2);
      return [await after(600, 5), await after(36_000, 3)];
    });
    return [
      {
        measure: 'A reload with 3,000 things, after ten minutes against ten seconds',
        value: `${(long / short).toFixed(2)}x: ${Math.round(long)} and ${Math.round(short)} ms`,
        target: 'at most 1.5x, and about a second',
        met: long <= 1.5 * short && long < 1500,
      },
    ];
  },
};

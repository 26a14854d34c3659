/* global document, game, probe, KeyboardEvent, dispatchEvent */
/** A hot reload five minutes into one level. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyProject, onDevServer, reloadTime } from './project.js';

const FIVE_MINUTES = 18_000;

async function playOneLevel(ticks) {
  const stage = document.querySelector('[role=application]');
  const key = (type, code) => dispatchEvent(new KeyboardEvent(type, { code }));
  stage.hidden = true;
  while (game.viewport.picture.width > 0) await new Promise(probe.realFrame);
  for (const code of ['Enter', 'Escape', 'KeyJ']) {
    key('keydown', code);
    probe.frame(12);
  }
  // The iris closes first.
  for (let frame = 0; frame < 60 && !game.state.heroes; frame++) probe.frame(12);
  for (let step = 0; game.state.age < ticks; step++) {
    ['KeyD', 'KeyW', 'KeyA', 'KeyS'].forEach((code, at) =>
      key(at === step % 4 ? 'keydown' : 'keyup', code),
    );
    for (let frame = 0; frame < 12; frame++) probe.frame(12);
  }
  stage.hidden = false;
  if (!game.state.heroes) throw new Error('The level ended early.');
}

export default {
  name: 'replay',
  async run(tools) {
    const project = copyProject(tools, 'long-play');
    const read = (path) => readFileSync(join(project.folder, path), 'utf8');
    project.write(
      'src/game/actors/hero.ts',
      read('src/game/actors/hero.ts').replace('hero.hearts--;', ''),
    );
    const theme = read('src/game/theme.ts');
    const reload = await onDevServer(tools, project, async (page) => {
      await page.evaluate(playOneLevel, FIVE_MINUTES);
      return reloadTime(tools, page, (round) =>
        project.write('src/game/theme.ts', theme.replace(/mist: \w+/, `mist: ${round}`)),
      );
    });
    return [
      {
        measure: 'From a save to playing on, five minutes into a level',
        value: `${Math.round(reload)} ms`,
        target: 'under 1,000 ms',
        met: reload < 1000,
      },
    ];
  },
};

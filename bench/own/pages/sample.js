// The sample's first level, with a hero who circles and shoots and cannot be beaten.
import { startGame } from '../../../src/engine/browser';
import { game } from '../../../src/game/game';

const start = (ctx) => (ctx.go('play', { level: 0, players: 1 }), { draw() {} });
const running = await startGame({ ...game, seed: 1, scenes: { start, ...game.scenes } });
const key = (type, code) => globalThis.dispatchEvent(new globalThis.KeyboardEvent(type, { code }));
const ROUND = ['KeyD', 'KeyW', 'KeyA', 'KeyS'];

globalThis.playFor = (frames) => {
  key('keydown', 'KeyJ');
  for (let frame = 0; frame < frames; frame++) {
    const { tick, state } = running;
    if (tick % 60 === 0)
      ROUND.forEach((code, at) => key(at === (tick / 60) % 4 ? 'keydown' : 'keyup', code));
    state.heroes[0].hearts = 5;
    globalThis.probe.frame();
  }
};
globalThis.ready = true;

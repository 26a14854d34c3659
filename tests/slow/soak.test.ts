import { expect, test } from 'vitest';
import { createRandom } from '../../src/engine';
import { headless, replay } from '../../src/engine/testing';
import { game as definition } from '../../src/game/game';

test.each(Object.keys(definition.scenes))(
  "20,000 ticks of random input from the sample's scene %s raise no error",
  async (scene) => {
    const random = createRandom(scene.length);
    const params = { level: random.int(0, 2), players: random.int(1, 2), ticks: 600 };
    const game = await headless(definition);
    game.go(scene, params);
    const actions = Object.keys(definition.actions);
    while (game.tick < 20_000) {
      game[random.chance(0.4) ? 'press' : 'release'](
        random.pick(actions),
        random.pick(['keyboard', 'pad1', 'touch']),
      );
      if (random.chance(0.2))
        game.point(random.int(-20, 500), random.int(-20, 340), random.chance(0.4));
      if (random.chance(0.002))
        game.set({ width: random.int(480, 640), height: random.int(320, 512) });
      game.step(5);
      game.draw();
    }
    expect((await replay(definition, game.recording())).state).toEqual(game.state);
  },
);

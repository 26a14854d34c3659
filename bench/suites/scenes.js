/** The timed scenes: who runs each, by which path, and what its picture must hold. */
import { COLORS, HEIGHT, WIDTH } from '../scenes/common/world.js';

/** `scene` is a key in scenes/<engine>/index.js. */
const by = (engine, path, scene, more) => ({ engine, path, scene, ...more });

const SPRITES = [
  by('pixelfit', 'g.sprite', 'sprites'),
  by('pixelfit', 'g.sprite, blending', 'sprites', { hertz: 61.5, note: 'On a 61.5 Hz display' }),
  by('pixelfit', 'createParticles', 'particles', { note: 'They die and are born, not bounce' }),
  by('pixi', 'Sprite', 'sprites'),
  by('pixi', 'ParticleContainer', 'particles'),
];

function sprites(size) {
  const share = 1 - Math.exp((-64 * size) / (WIDTH * HEIGHT));
  return {
    name: `sprites-${size}`,
    size,
    after: `sprites-${size / 10}`,
    growth: 10,
    cases: SPRITES,
    redrawsAll: true,
    covers: [{ colors: [COLORS.fill, COLORS.edge], least: 0.88 * share, most: 1.12 * share }],
    primitives: 0.95 * size,
  };
}

export const SCENES = [...[1000, 10_000, 100_000].map(sprites)];

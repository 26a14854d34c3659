/** How particles lie in memory, for the kit to move and the renderer to draw. */
import type { SpriteKey } from '../assets/keys';
import type { PaintBlend } from './shader/pipeline';

export const X = 0;
export const Y = 1;
export const VX = 2;
export const VY = 3;
/** From 0 at birth towards 1, where the particle ends. */
export const AGE = 4;
/** What a tick adds to the age. */
export const AGING = 5;
export const PARTICLE_FIELDS = 6;
/** The array holds whole rows of this many, as the texture that it becomes does. */
export const PARTICLES_PER_ROW = 256;
/** The most frames of a particle's sprite, and the most colours. */
export const MAX_PARTICLE_STAGES = 32;

/** What `g.particles` draws. */
export interface ParticleData {
  /** `PARTICLE_FIELDS` numbers for each particle, oldest first. */
  readonly data: Float32Array;
  /** How many are alive. */
  count: number;
  /** Goes up with every change. */
  revision: number;
  /** Goes up with every `update`. */
  ticks: number;
  /** Its frames play once over a life. Without it, particles are squares. */
  sprite?: SpriteKey;
  /** The colours, or a sprite's tints, that a particle goes through in its life; white by default. */
  colors: readonly number[];
  /** The side of a square; 1 by default. */
  size: number;
  blend?: PaintBlend;
}

/**
 * Particles in one typed array, with no allocation as they come and go. They have a random stream
 * of their own, so one more spark never moves an enemy. Keep them outside `state`.
 *
 *     const sparks = createParticles({ colors: [0xffffff, 0xffab40], gravity: 0.05 });
 *     sparks.emit(hero, 20); // in update
 *     sparks.update();
 *     g.particles(sparks); // in draw
 */
import { MAX_SIDE } from '../../assets/sprite';
import {
  check,
  checkColor,
  checkFinite,
  checkList,
  checkPoint,
  checkRange,
  checkWhole,
} from '../../base/checks';
import type { Point } from '../../base/geometry';
import { cos, sin, TAU } from '../../base/portable';
import { declareClass } from '../../base/kinds';
import { nextRandom } from '../../base/random';
import {
  AGE,
  AGING,
  MAX_PARTICLE_STAGES,
  PARTICLE_FIELDS,
  PARTICLES_PER_ROW,
  VX,
  VY,
  X,
  Y,
  type ParticleData,
} from '../../draw/particle-data';

/** How particles set out. Each takes a random value from each range. */
export interface Burst {
  /** In pixels a tick; [0.5, 2]. */
  speed?: readonly [number, number];
  /** In radians, clockwise from the right; all round. */
  angle?: readonly [number, number];
  /** In ticks, and `[Infinity, Infinity]` for ever; [20, 40]. */
  life?: readonly [number, number];
}

/** What `createParticles` takes. Its `Burst` is the default of `emit`. */
export interface ParticleOptions
  extends Burst, Partial<Omit<ParticleData, 'data' | 'count' | 'revision' | 'ticks'>> {
  /** How many can live at once; 1,000. More are not born. */
  capacity?: number;
  /** Added to the downward speed on each tick; 0 by default. */
  gravity?: number;
  /** The share of its speed that a particle loses on each tick; 0 by default. */
  drag?: number;
}

/** A pool of particles of one look. */
export interface Particles extends ParticleData {
  emit(at: Point, count: number, burst?: Burst): void;
  /** Moves them on by one tick. */
  update(): void;
}

const MAX_CAPACITY = 1_000_000;
/** The oldest age that a 32-bit float keeps below 1. */
const END_OF_LIFE = 0.99999;

function checkBurst(burst: Burst): void {
  for (const name of ['speed', 'angle', 'life'] as const) {
    const range = burst[name];
    if (range === undefined) continue;
    check(Array.isArray(range), name, 'a pair, [least, most]', range);
    if (name === 'life' && range[0] === Infinity && range[1] === Infinity) continue;
    checkRange(name, range[0]);
    checkRange(name, range[1]);
  }
}

type Settings = Required<Burst & Pick<ParticleOptions, 'capacity' | 'gravity' | 'drag'>>;

class Pool implements Particles {
  static readonly kind = declareClass('Particles', () => new Pool({ capacity: 1 }), {
    shown: ['count'],
    isSaved: true,
  });
  readonly data: Float32Array;
  count = 0;
  revision = 0;
  ticks = 0;
  sprite: ParticleData['sprite'];
  colors: readonly number[];
  size: number;
  blend: ParticleData['blend'];
  private readonly options: Settings;
  private readonly stream = { seed: 1 };

  constructor(options: ParticleOptions) {
    const { capacity = 1000, gravity = 0, drag = 0, colors = [0xffffff], size = 1 } = options;
    const { speed = [0.5, 2], angle = [0, TAU], life = [20, 40] } = options;
    checkWhole('capacity', capacity, 1, MAX_CAPACITY);
    checkRange('gravity', gravity);
    checkRange('drag', drag, -1, 1);
    checkRange('size', size, 0, MAX_SIDE);
    checkBurst(options);
    checkList('colors', colors);
    for (const color of colors) checkColor('colors[]', color);
    checkWhole('colors.length', colors.length, 1, MAX_PARTICLE_STAGES);
    const rows = Math.ceil(capacity / PARTICLES_PER_ROW);
    this.data = new Float32Array(rows * PARTICLES_PER_ROW * PARTICLE_FIELDS);
    this.options = { capacity, gravity, drag, speed, angle, life };
    this.sprite = options.sprite;
    this.colors = colors;
    this.size = size;
    this.blend = options.blend;
  }

  readonly emit = (from: Point, count: number, burst?: Burst): void => {
    checkPoint('at', from);
    checkFinite('count', count);
    if (burst) checkBurst(burst);
    const { x, y } = from;
    const {
      data,
      options: { capacity },
    } = this;
    const end = Math.min(capacity, this.count + count);
    this.revision++;
    while (this.count < end) {
      const at = this.count * PARTICLE_FIELDS;
      this.count++;
      const speed = this.pick('speed', burst);
      const angle = this.pick('angle', burst);
      data[at + X] = x;
      data[at + Y] = y;
      data[at + VX] = speed * cos(angle);
      data[at + VY] = speed * sin(angle);
      data[at + AGE] = 0;
      data[at + AGING] = 1 / Math.max(1, this.pick('life', burst));
    }
  };

  readonly update = (): void => {
    const end = this.count * PARTICLE_FIELDS;
    const {
      data,
      options: { gravity, drag },
    } = this;
    const keep = 1 - drag;
    this.revision++;
    this.ticks++;
    // The living close ranks in order, so that none pops in front of another.
    let to = 0;
    for (let at = 0; at < end; at += PARTICLE_FIELDS) {
      const aging = data[at + AGING];
      const age = data[at + AGE] + aging;
      if (age > END_OF_LIFE) continue;
      const vx = data[at + VX] * keep;
      const vy = data[at + VY] * keep + gravity;
      data[to + X] = data[at + X] + vx;
      data[to + Y] = data[at + Y] + vy;
      data[to + VX] = vx;
      data[to + VY] = vy;
      data[to + AGE] = age;
      data[to + AGING] = aging;
      to += PARTICLE_FIELDS;
    }
    this.count = to / PARTICLE_FIELDS;
  };

  private pick(name: keyof Burst, burst: Burst | undefined): number {
    const range = burst?.[name] ?? this.options[name];
    if (range[0] === range[1]) return range[0];
    return range[0] + nextRandom(this.stream) * (range[1] - range[0]);
  }
}

/** Makes an empty pool. */
export function createParticles(options: ParticleOptions = {}): Particles {
  return new Pool(options);
}

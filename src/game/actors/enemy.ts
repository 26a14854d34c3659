/** What all enemies share: waking, being hit, and hurting on touch. Each kind has its own file. */
import {
  createAnimation,
  move,
  overlaps,
  type Animation,
  type Body,
  type Draw,
  type Point,
} from '../../engine';
import { stand } from '../paint';
import { centerOn, gapBetween, impact, middleOf, type World } from '../world';
import { bat } from './bat';
import { hurtHero, type Hero } from './hero';
import { moth } from './moth';
import { createPickup } from './pickup';
import { shade } from './shade';
import type { Shot } from './shot';
import { slime } from './slime';

export interface Enemy extends Body {
  kind: keyof typeof KINDS;
  look: Animation;
  home: Point;
  heading: Point;
  health: number;
  /** Ticks since it woke; 0 while it sleeps. */
  awake: number;
  /** Ticks left of the flash from a hit. */
  sting: number;
  /** How far above the ground it is drawn. */
  lift: number;
}

/** What all of one kind share. It stays outside `state`, so a hot reload changes how they act. */
export interface Kind {
  size: number;
  health: number;
  /** How near a hero must come to wake it. */
  sight: number;
  /** One tick of life. `prey` is undefined while it sleeps. */
  act(world: World, self: Enemy, prey: Hero | undefined): void;
}

const KINDS = { slime, bat, shade, moth };

export function isEnemyKind(name: string): name is Enemy['kind'] {
  return name in KINDS;
}

export function createEnemy(kind: Enemy['kind'], { x, y }: Point): Enemy {
  const { size, health } = KINDS[kind];
  const enemy: Enemy = {
    kind,
    x: 0,
    y: 0,
    width: size,
    height: size,
    restX: 0,
    restY: 0,
    look: createAnimation(kind),
    home: { x, y },
    heading: { x: 1, y: 0 },
    health,
    awake: 0,
    sting: 0,
    lift: 0,
  };
  return centerOn(enemy.home, enemy);
}

/** Returns whether it is still alive. */
export function updateEnemy(world: World, enemy: Enemy): boolean {
  const kind: Kind = KINDS[enemy.kind];
  let prey: Hero | undefined;
  for (const hero of world.state.heroes) {
    if (hero.hearts > 0 && (!prey || gapBetween(hero, enemy) < gapBetween(prey, enemy)))
      prey = hero;
  }
  if (prey && (enemy.awake > 0 || gapBetween(prey, enemy) < kind.sight)) enemy.awake++;
  enemy.sting = Math.max(0, enemy.sting - 1);
  kind.act(world, enemy, enemy.awake > 0 ? prey : undefined);
  if (prey && enemy.health > 0 && overlaps(enemy, prey)) hurtHero(world, prey);
  return enemy.health > 0;
}

/** Returns whether the blow landed. */
export function hurtEnemy(world: World, enemy: Enemy, { vx, vy }: Shot): boolean {
  const { ctx, state, particles, walls } = world;
  const isBoss = enemy.kind === 'moth';
  if (enemy.health <= 0 || (isBoss && enemy.awake === 0)) return false;
  enemy.awake ||= 1;
  enemy.sting = isBoss ? 2 : 5;
  if (!isBoss) move(enemy, vx, vy, walls);
  ctx.audio.play(--enemy.health > 0 ? 'sounds/hit' : 'sounds/pop', { vary: 0.15 });
  if (enemy.health > 0) return true;

  const at = middleOf(enemy);
  particles.puffs.emit(
    at,
    isBoss ? 30 : 1,
    isBoss ? { speed: [0.5, 2], life: [30, 70] } : undefined,
  );
  particles.gloom.emit(at, isBoss ? 300 : 14);
  impact(world, isBoss ? 30 : 3, isBoss ? 10 : 2);
  if (isBoss) state.outcome ??= 'won';
  else if (ctx.random.chance(0.12)) state.pickups.push(createPickup('heart', at));
  return true;
}

export function drawEnemy(g: Draw, enemy: Enemy): void {
  const { look, sting, heading, lift } = enemy;
  stand(g, enemy, look.sprite, look.frame, lift, heading.x < 0, sting > 0);
}

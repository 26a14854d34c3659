/** What all enemies share: waking, being hit, and hurting on touch. Each kind has its own file. */
import { countDown, middleOf, move, overlaps, type Draw, type Point } from '../../engine';
import { stand } from '../paint';
import type { Enemy, EnemyName, Hero, Shot } from '../state';
import { COLORS } from '../theme';
import { gapBetween, impact, type World } from '../world';
import { bat } from './bat';
import { hurtHero } from './hero';
import { spawn, type Kind } from './kind';
import { moth } from './moth';
import { createPickup } from './pickup';
import { shade } from './shade';
import { slime } from './slime';

const KINDS: { [Name in EnemyName]: Kind<Name> } = { slime, bat, shade, moth };

export function isEnemyName(name: string): name is EnemyName {
  return name in KINDS;
}

export function createEnemy<Name extends EnemyName>(name: Name, at: Point): Enemy<Name> {
  return spawn(KINDS[name], at);
}

function nearestHero({ state }: World, enemy: Enemy): Hero | undefined {
  const living = state.heroes.filter(({ hearts }) => hearts > 0);
  return living.sort((a, b) => gapBetween(a, enemy) - gapBetween(b, enemy)).at(0);
}

/** Returns whether it is still alive. */
export function updateEnemy<Name extends EnemyName>(world: World, enemy: Enemy<Name>): boolean {
  const kind = KINDS[enemy.kind];
  const prey = nearestHero(world, enemy);
  if (prey && (enemy.awake > 0 || gapBetween(prey, enemy) < kind.sight)) enemy.awake++;
  countDown(enemy, 'sting');
  kind.act(world, enemy, enemy.awake > 0 ? prey : undefined);
  if (prey && enemy.health > 0 && overlaps(enemy, prey)) hurtHero(world, prey);
  return enemy.health > 0;
}

function defeat(world: World, enemy: Enemy): void {
  const { ctx, state, particles } = world;
  const at = middleOf(enemy);
  if (enemy.kind === 'moth') {
    particles.puffs.emit(at, 30, { speed: [0.5, 2], life: [30, 70] });
    particles.gloom.emit(at, 300);
    impact(world, { hitStop: 30, shake: 10 });
    state.outcome ??= 'won';
    return;
  }
  particles.puffs.emit(at, 1);
  particles.gloom.emit(at, 14);
  impact(world, { hitStop: 3, shake: 2 });
  if (ctx.random.chance(0.12)) state.pickups.push(createPickup('heart', at));
}

/** Returns whether the blow landed. */
export function hurtEnemy(world: World, enemy: Enemy, { vx, vy }: Shot): boolean {
  const isBoss = enemy.kind === 'moth';
  if (enemy.health <= 0 || (isBoss && enemy.awake === 0)) return false;
  enemy.health--;
  enemy.awake = Math.max(1, enemy.awake);
  enemy.sting = isBoss ? 2 : 5;
  if (!isBoss) move(enemy, vx, vy, world.walls);
  world.ctx.audio.play(enemy.health > 0 ? 'sounds/hit' : 'sounds/pop', { vary: 0.15 });
  if (enemy.health === 0) defeat(world, enemy);
  return true;
}

export function drawEnemy(g: Draw, enemy: Enemy): void {
  const { animation, sting, heading, lift } = enemy;
  const flash = sting > 0 ? COLORS.white : undefined;
  stand(g, animation.sprite, enemy, { frame: animation.frame, lift, flipX: heading.x < 0, flash });
}

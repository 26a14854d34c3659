/** Shots in flight. */
import { middleOf, overlaps, tileAt, type Draw } from '../../engine';
import { TILE } from '../levels';
import { stand } from '../paint';
import type { Shot } from '../state';
import type { World } from '../world';
import { hurtEnemy } from './enemy';
import { hurtHero } from './hero';

/** Hurts the first thing that it touches and can hurt. Returns whether there was one. */
function strike(world: World, shot: Shot): boolean {
  const { heroes, enemies } = world.state;
  if (shot.kind === 'orb')
    return heroes.some((hero) => overlaps(shot, hero) && hurtHero(world, hero));
  return enemies.some((enemy) => overlaps(shot, enemy) && hurtEnemy(world, enemy, shot));
}

/** Returns whether it flies on. */
export function updateShot(world: World, shot: Shot): boolean {
  shot.x += shot.vx;
  shot.y += shot.vy;
  shot.life--;
  const at = middleOf(shot);
  const isInWall = tileAt(world.walls.tiles, at.x / TILE, at.y / TILE) > 0;
  if (shot.life > 0 && !strike(world, shot) && !isInWall) return true;
  const pool = shot.kind === 'spark' ? world.particles.sparks : world.particles.gloom;
  pool.emit(at, 5, { life: [8, 18] });
  return false;
}

export function drawShot(g: Draw, shot: Shot): void {
  stand(g, shot.kind, shot, { frame: shot.life / 4, lift: shot.height / 2 - 4 });
}

/** The heroes' sparks and the enemies' orbs. */
import { atan2, cos, overlaps, sin, tileAt, type Draw, type Point, type Rect } from '../../engine';
import { TILE } from '../levels';
import { stand } from '../paint';
import { centerOn, middleOf, type World } from '../world';
import { hurtEnemy } from './enemy';
import { hurtHero } from './hero';

const SPEEDS = { spark: 4.5, orb: 1.5 };
const LIVES = { spark: 50, orb: 260 };

export interface Shot extends Rect {
  kind: 'spark' | 'orb';
  vx: number;
  vy: number;
  life: number;
}

/** Fires `count` shots about a direction, `spread` radians apart. */
export function fan(
  { state }: World,
  kind: Shot['kind'],
  from: Point,
  aim: Point,
  count: number,
  spread: number,
): void {
  const speed = SPEEDS[kind];
  for (let at = 0; at < count; at++) {
    const angle = atan2(aim.y, aim.x) + (at - (count - 1) / 2) * spread;
    const [vx, vy] = [speed * cos(angle), speed * sin(angle)];
    const size = kind === 'spark' ? 6 : 4;
    state.shots.push(
      centerOn(from, { kind, vx, vy, life: LIVES[kind], x: 0, y: 0, width: size, height: size }),
    );
  }
}

function strikes(world: World, shot: Shot): boolean {
  const { heroes, enemies } = world.state;
  if (shot.kind === 'orb') {
    for (const hero of heroes) if (overlaps(shot, hero) && hurtHero(world, hero)) return true;
  } else {
    for (const enemy of enemies) {
      const isNear = Math.abs(enemy.x - shot.x) < 48;
      if (isNear && overlaps(shot, enemy) && hurtEnemy(world, enemy, shot)) return true;
    }
  }
  return (
    tileAt(
      world.walls.tiles!,
      (shot.x + shot.width / 2) / TILE,
      (shot.y + shot.height / 2) / TILE,
    ) > 0
  );
}

/** Returns whether it flies on. */
export function updateShot(world: World, shot: Shot): boolean {
  shot.x += shot.vx;
  shot.y += shot.vy;
  if (--shot.life > 0 && !strikes(world, shot)) return true;
  world.particles[shot.kind === 'spark' ? 'sparks' : 'gloom'].emit(middleOf(shot), 5, {
    life: [8, 18],
  });
  return false;
}

export function drawShot(g: Draw, shot: Shot): void {
  stand(g, shot, shot.kind, shot.life >> 2, shot.height / 2 - 4);
}

/** The lantern bearer, and their sister: they walk, dash through danger, and throw sparks. */
import {
  animate,
  centerOn,
  countDown,
  createAnimation,
  direction,
  middleOf,
  move,
} from '../../engine';
import type { Draw, Point } from '../../engine';
import { stand } from '../paint';
import type { Hero } from '../state';
import { COLORS } from '../theme';
import { impact, type World } from '../world';
import { fan } from './fan';
import type { Orders } from './orders';

export const MAX_HEARTS = 5;
const WALK_SPEED = 1.5;
const DASH = { speed: 4, ticks: 11, rest: 36 };
const RELOAD_TICKS = 13;
const SAFE_TICKS = 80;

export function createHero(at: Point, player: number): Hero {
  return {
    ...centerOn({ x: at.x + 16 * player, y: at.y }, { width: 10, height: 10 }),
    animation: createAnimation(player === 0 ? 'hero' : 'sister'),
    heading: { x: 1, y: 0 },
    flipX: false,
    hearts: MAX_HEARTS,
    reload: 0,
    dash: 0,
    safe: 0,
    ember: 0,
  };
}

const isDashing = (hero: Hero): boolean => hero.dash > DASH.rest;

export function updateHero(world: World, hero: Hero, { walk, aim, dash }: Orders): void {
  const { ctx, walls, particles } = world;
  countDown(hero, 'reload', 'dash', 'safe', 'ember');
  const walking = walk.x !== 0 || walk.y !== 0;
  if (walking && !isDashing(hero)) hero.heading = direction({ x: 0, y: 0 }, walk);
  if (dash && hero.dash === 0) {
    hero.dash = DASH.ticks + DASH.rest;
    ctx.audio.play('sounds/dash');
  }

  const way = isDashing(hero) ? hero.heading : walk;
  const speed = isDashing(hero) ? DASH.speed : ctx.tune('walk speed', WALK_SPEED, 0, 4);
  move(hero, way.x * speed, way.y * speed, walls);
  if (isDashing(hero)) particles.sparks.emit(middleOf(hero), 2, { speed: [0, 0.6] });
  // Between shots, the hero keeps facing the last.
  const facing = aim?.x ?? (hero.reload > 0 ? 0 : way.x);
  if (facing !== 0) hero.flipX = facing < 0;
  const gait = walking ? 'walk' : 'idle';
  animate(ctx, hero.animation, isDashing(hero) ? 'dash' : gait);

  if (!aim || hero.reload > 0) return;
  hero.reload = RELOAD_TICKS;
  fan(world, 'spark', { from: middleOf(hero), aim, count: hero.ember > 0 ? 3 : 1, spread: 0.2 });
  ctx.audio.play('sounds/shoot', { vary: 0.12 });
}

/** Returns whether the blow landed. */
export function hurtHero(world: World, hero: Hero): boolean {
  const { ctx, state, particles } = world;
  if (hero.hearts === 0 || hero.safe > 0 || isDashing(hero) || state.outcome) return false;
  hero.hearts--;
  hero.safe = SAFE_TICKS;
  state.flash = 10;
  impact(world, { hitStop: 6, shake: 5 });
  particles.sparks.emit(middleOf(hero), 30, { speed: [1, 3] });
  ctx.audio.play('sounds/hurt');
  ctx.input.rumble(0.7, 12);
  if (state.heroes.every(({ hearts }) => hearts === 0)) state.outcome = 'lost';
  return true;
}

export function drawHero(g: Draw, hero: Hero): void {
  const { animation, flipX, safe, hearts } = hero;
  if (hearts === 0) return stand(g, 'heart', hero, { frame: 1 });
  const isStung = safe > SAFE_TICKS - 4;
  const isBlinking = !isStung && safe % 12 >= 8;
  if (isBlinking) return;
  stand(g, animation.sprite, hero, {
    frame: animation.frame,
    flipX,
    flash: isStung ? COLORS.white : undefined,
  });
}

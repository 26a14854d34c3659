/** Braziers, which a touch or a spark lights, and the gate that opens when all are lit. */
import {
  animate,
  createAnimation,
  overlaps,
  type Animation,
  type Draw,
  type Point,
  type Rect,
} from '../../engine';
import { stand } from '../paint';
import { centerOn, impact, type Level, type World } from '../world';

export interface Brazier extends Rect {
  look: Animation<'brazier'>;
  /** Ticks since it was lit; 0 while it is cold. */
  burning: number;
}

const RISING = { speed: [0.1, 0.4], life: [20, 50] } as const;

export function createBrazier(at: Point): Brazier {
  return centerOn(at, {
    burning: 0,
    look: createAnimation('brazier'),
    x: 0,
    y: 0,
    width: 14,
    height: 18,
  });
}

export function countLit({ braziers }: Level): number {
  let lit = 0;
  for (const { burning } of braziers) if (burning > 0) lit++;
  return lit;
}

export function isGateOpen(state: Level): boolean {
  return countLit(state) === state.braziers.length;
}

function isKindled({ heroes, shots }: Level, brazier: Brazier): boolean {
  for (const hero of heroes) if (overlaps(hero, brazier)) return true;
  for (const shot of shots) if (shot.kind === 'spark' && overlaps(shot, brazier)) return true;
  return false;
}

export function updateBrazier(world: World, brazier: Brazier): void {
  const { ctx, state, particles } = world;
  if (brazier.burning > 0 || isKindled(state, brazier)) brazier.burning++;
  animate(ctx, brazier.look, brazier.burning > 0 ? 'lit' : 'cold');
  if (brazier.burning % 12 === 11)
    particles.sparks.emit({ x: brazier.x + 7, y: brazier.y - 4 }, 1, RISING);
  if (brazier.burning !== 1) return;
  particles.sparks.emit({ x: brazier.x + 7, y: brazier.y }, 60, { speed: [0.5, 3.5] });
  impact(world, 3, 3);
  ctx.audio.play(isGateOpen(state) ? 'sounds/open' : 'sounds/ignite');
  // A fire brings a fallen partner back.
  for (const hero of state.heroes) hero.hearts ||= 2;
}

export function drawBrazier(g: Draw, brazier: Brazier): void {
  stand(g, brazier, 'brazier', brazier.look.frame);
}

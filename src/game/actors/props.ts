/** Braziers, which a touch or a spark lights, and the gate that opens when all are lit. */
import { animate, centerOn, createAnimation, overlaps, type Draw, type Point } from '../../engine';
import { stand } from '../paint';
import type { Brazier, Level } from '../state';
import { impact, type World } from '../world';

export function createBrazier(at: Point): Brazier {
  return {
    ...centerOn(at, { width: 14, height: 18 }),
    animation: createAnimation('brazier'),
    burning: 0,
  };
}

export function countLit({ braziers }: Level): number {
  return braziers.filter(({ burning }) => burning > 0).length;
}

export function isGateOpen(state: Level): boolean {
  return countLit(state) === state.braziers.length;
}

function isKindled({ heroes, shots }: Level, brazier: Brazier): boolean {
  const sparks = shots.filter(({ kind }) => kind === 'spark');
  return [...heroes, ...sparks].some((flame) => overlaps(flame, brazier));
}

export function updateBrazier(world: World, brazier: Brazier): void {
  const { ctx, state, particles } = world;
  if (brazier.burning > 0 || isKindled(state, brazier)) brazier.burning++;
  animate(ctx, brazier.animation, brazier.burning > 0 ? 'lit' : 'cold');
  if (brazier.burning % 12 === 11)
    particles.sparks.emit({ x: brazier.x + 7, y: brazier.y - 4 }, 1, {
      speed: [0.1, 0.4],
      life: [20, 50],
    });
  if (brazier.burning !== 1) return;
  particles.sparks.emit({ x: brazier.x + 7, y: brazier.y }, 60, { speed: [0.5, 3.5] });
  impact(world, { hitStop: 3, shake: 3 });
  ctx.audio.play(isGateOpen(state) ? 'sounds/open' : 'sounds/ignite');
  // A fire brings a fallen partner back.
  for (const hero of state.heroes) if (hero.hearts === 0) hero.hearts = 2;
}

export function drawBrazier(g: Draw, brazier: Brazier): void {
  stand(g, 'brazier', brazier, { frame: brazier.animation.frame });
}

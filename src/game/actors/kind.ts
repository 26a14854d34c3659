/** What all enemies of one kind share. It stays outside `state`, so a hot reload changes how they act. */
import { centerOn, createAnimation, type Point } from '../../engine';
import type { Enemy, EnemyName, Hero } from '../state';
import type { World } from '../world';

export interface Kind<Name extends EnemyName> {
  name: Name;
  size: number;
  health: number;
  /** How near a hero must come to wake it. */
  sight: number;
  /** One tick of life. `prey` is undefined while it sleeps. */
  act(world: World, self: Enemy<Name>, prey: Hero | undefined): void;
}

export function spawn<Name extends EnemyName>(
  { name, size, health }: Kind<Name>,
  at: Point,
): Enemy<Name> {
  return {
    kind: name,
    ...centerOn(at, { width: size, height: size }),
    animation: createAnimation(name),
    home: { x: at.x, y: at.y },
    heading: { x: 1, y: 0 },
    health,
    awake: 0,
    sting: 0,
    lift: 0,
  };
}

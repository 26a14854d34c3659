/** All that changes in a level, as plain data. The files in actors/ hold what changes it. */
import type { Animation, Body, FollowCamera, Point, Rect } from '../engine';

export interface Hero extends Body {
  animation: Animation<'hero' | 'sister'>;
  heading: Point;
  flipX: boolean;
  hearts: number;
  /** Ticks left of each. */
  reload: number;
  dash: number;
  safe: number;
  ember: number;
}

/** Each is also the key of its sprite. */
export type EnemyName = 'slime' | 'bat' | 'shade' | 'moth';

export interface Enemy<Name extends EnemyName = EnemyName> extends Body {
  kind: Name;
  animation: Animation<Name>;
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

export interface Shot extends Rect {
  kind: 'spark' | 'orb';
  vx: number;
  vy: number;
  life: number;
}

export interface Pickup extends Rect {
  kind: 'heart' | 'ember';
}

export interface Brazier extends Rect {
  animation: Animation<'brazier'>;
  /** Ticks since it was lit; 0 while it is cold. */
  burning: number;
}

export interface Level {
  heroes: Hero[];
  cameras: FollowCamera[];
  enemies: Enemy[];
  shots: Shot[];
  pickups: Pickup[];
  braziers: Brazier[];
  /** Ticks of play so far. */
  age: number;
  /** Ticks left of a flash. */
  flash: number;
  /** How it has ended, and the ticks since. */
  outcome: 'won' | 'lost' | null;
  leaving: number;
}

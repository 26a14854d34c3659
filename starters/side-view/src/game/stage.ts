import { createAnimation, feetOf } from '../engine';
import type { FollowCamera, Context, Dialogue, Draw, MapKey, Particles } from '../engine';
import type { Rect, Solids, SpriteKey, TileLayer } from '../engine';
import type { Hero } from './hero';
import type { Hud } from './hud';
import type { Progress } from './progress';

/** All that Pip and the things in a room can reach as they update. */
export interface Stage {
  ctx: Context;
  room: MapKey;
  progress: Progress;
  hero: Hero;
  things: Thing[];
  walls: TileLayer;
  solids: Solids;
  camera: FollowCamera;
  hud: Hud;
  dust: Particles;
  dialogue: Dialogue;
}

/** An object of a map, or anything else with a box and an id. */
export type Entity = Rect & { id: string | number };

/** What an entity of world.ldtk becomes in play. */
export abstract class Thing {
  id: Entity['id'];
  x: number;
  y: number;
  width: number;
  height: number;
  facing = 1;
  solid = false;
  removed = false;
  protected animation;

  /** `size` gives it a box other than the entity's, standing on the same spot. */
  constructor(
    entity: Entity,
    private sprite: SpriteKey,
    size: Pick<Rect, 'width' | 'height'> = entity,
  ) {
    this.id = entity.id;
    this.x = feetOf(entity).x - size.width / 2;
    this.y = feetOf(entity).y - size.height;
    this.width = size.width;
    this.height = size.height;
    this.animation = createAnimation(sprite);
  }

  abstract update(stage: Stage): void;

  draw(g: Draw, _stage?: Stage): void {
    const { frame } = this.animation;
    g.sprite(this.sprite, feetOf(this), { frame, origin: 'bottom', flipX: this.facing < 0 });
  }
}

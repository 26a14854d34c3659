import {
  animate,
  cos,
  distance,
  feetOf,
  lerp,
  middleOf,
  moveSolid,
  overlaps,
  TAU,
} from '../engine';
import type { Point } from '../engine';
import { MAX_HEARTS } from './hero';
import { save, type Progress } from './progress';
import { Thing, type Entity, type Stage } from './stage';

const LIFT_LAP_TICKS = 360;

export class Pickup extends Thing {
  constructor(
    entity: Entity,
    private item: keyof Progress['bag'],
  ) {
    super(entity, item, { width: 16, height: 16 });
  }

  update({ ctx, hero, hud, progress }: Stage): void {
    animate(ctx, this.look, 'spin');
    if (!overlaps(this, hero)) return;
    this.removed = true;
    progress.gone.push(this.id);
    progress.bag[this.item]++;
    save(ctx);
    if (this.item === 'shell') ctx.audio.play('sounds/pickup', { vary: 0.05 });
    else ctx.audio.jingle('sounds/fanfare');
    if (this.item === 'feather') hud.tell('The wind feather! Jump again in the air.', 360);
    if (this.item === 'key') hud.tell('The key to the lighthouse gate!', 240);
  }
}

/** Heals Pip and saves the game. */
export class Postbox extends Thing {
  update({ ctx, hero, hud, progress, room }: Stage): void {
    const feet = feetOf(this);
    const isLast = progress.room === room && progress.postbox?.x === feet.x;
    animate(ctx, this.look, isLast ? 'on' : 'off');
    // It reaches well above itself, so that a jump cannot miss it.
    const reach = { x: this.x, y: feet.y - 96, width: this.width, height: 96 };
    if (!overlaps(reach, hero) || (isLast && hero.hearts === MAX_HEARTS)) return;
    hero.hearts = MAX_HEARTS;
    progress.room = room;
    progress.postbox = feet;
    save(ctx);
    ctx.audio.play('sounds/save');
    hud.tell('Saved.', 60);
  }
}

export class Door extends Thing {
  solid = true;

  update({ ctx, dust, hero, hud, progress }: Stage): void {
    if (distance(feetOf(this), feetOf(hero)) > 24) return;
    if (progress.bag.key === 0) return hud.tell('Locked. The hermit crab has the key.');
    this.removed = true;
    progress.bag.key--;
    progress.gone.push(this.id);
    save(ctx);
    ctx.audio.play('sounds/unlock');
    dust.emit(middleOf(this), 16);
  }
}

export class Lift extends Thing {
  solid = true;
  /** So that it can never crush Pip. */
  oneWay = true;
  private age = 0;
  private from: Point;
  private to: Point;

  /** `cell` is the middle of the cell where its left end stops. */
  constructor(entity: Entity, cell: Point) {
    super(entity, 'lift');
    this.from = { x: this.x, y: this.y };
    this.to = { x: cell.x - 8, y: cell.y + 8 - this.height };
  }

  update({ hero, solids }: Stage): void {
    // It slows at each end, which gives time to step on.
    const amount = (1 - cos((TAU * this.age) / LIFT_LAP_TICKS)) / 2;
    this.age++;
    const x = Math.round(lerp(this.from.x, this.to.x, amount));
    const y = Math.round(lerp(this.from.y, this.to.y, amount));
    moveSolid(this, x - this.x, y - this.y, [hero], solids);
  }
}

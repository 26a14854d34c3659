import { animate, clamp, cos, countDown, distance, feetOf, lerp, middleOf } from '../engine';
import { moveSolid, overlaps, TAU, type Draw, type Point } from '../engine';
import { MAX_HEARTS } from './hero';
import { save, type Progress } from './progress';
import { Thing, type Entity, type Stage } from './stage';
import { CAPTION } from './theme';

const LIFT_LAP_TICKS = 360;

export class Pickup extends Thing {
  constructor(
    entity: Entity,
    private item: keyof Progress['bag'],
  ) {
    super(entity, item, { width: 16, height: 16 });
  }

  update({ ctx, hero, hud, progress }: Stage): void {
    animate(ctx, this.animation, 'spin');
    if (this.item === 'key') hud.tell('Take the key');
    if (!overlaps(this, hero)) return;
    this.removed = true;
    progress.gone.push(this.id);
    progress.bag[this.item]++;
    save(ctx);
    if (this.item === 'shell') ctx.audio.play('sounds/pickup', { vary: 0.05 });
    else ctx.audio.jingle('sounds/fanfare');
    if (this.item === 'feather') hud.tell('The wind feather! Press [jump] again in the air', 240);
    if (this.item === 'key') hud.tell('The key to the lighthouse gate!', 150);
  }
}

/** Heals Pip and saves the game. */
export class Postbox extends Thing {
  /** Ticks left of saying so. Not in the HUD, where it would hide a hint. */
  saved = 0;

  update({ ctx, hero, progress, room }: Stage): void {
    countDown(this, 'saved');
    const feet = feetOf(this);
    const isLast = progress.room === room && progress.postbox?.x === feet.x;
    animate(ctx, this.animation, isLast ? 'on' : 'off');
    // It reaches well above itself, so that a jump cannot miss it.
    const reach = { x: this.x, y: feet.y - 96, width: this.width, height: 96 };
    if (!overlaps(reach, hero) || (isLast && hero.hearts === MAX_HEARTS)) return;
    hero.hearts = MAX_HEARTS;
    progress.room = room;
    progress.postbox = feet;
    save(ctx);
    ctx.audio.play('sounds/save');
    this.saved = 60;
  }

  draw(g: Draw, { ctx }: Stage): void {
    super.draw(g);
    const { textScale: scale } = ctx.screen;
    const at = { x: feetOf(this).x, y: this.y - 4 - 12 * scale };
    if (this.saved > 0) g.text('Saved', at, { ...CAPTION, scale });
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

/** Bars the way up, so that Pip cannot slip past its guard. */
export class Gate extends Thing {
  constructor(
    entity: Entity,
    private guard: Entity['id'],
  ) {
    super(entity, 'door');
  }

  update({ hero, progress }: Stage): void {
    // It shuts only once Pip is below it, since Pip may come down that way.
    if (hero.y >= feetOf(this).y) this.solid = true;
    this.removed = progress.gone.includes(this.guard);
  }

  draw(g: Draw): void {
    if (this.solid) super.draw(g);
  }
}

export class Lift extends Thing {
  solid = true;
  /** So that it can never crush Pip. */
  oneWay = true;
  private age = 0;
  private from: Point;
  private to: Point;

  /** `cell` is the middle of the cell where its top left corner stops. */
  constructor(entity: Entity, cell: Point) {
    super(entity, 'lift');
    this.from = { x: this.x, y: this.y };
    this.to = { x: cell.x - 8, y: cell.y - 8 };
  }

  update({ hero, solids }: Stage): void {
    // The wave is cut off at each end, so the lift rests there while Pip steps on or off.
    const amount = clamp(0.5 - 0.6 * cos((TAU * this.age) / LIFT_LAP_TICKS), 0, 1);
    this.age++;
    const x = Math.round(lerp(this.from.x, this.to.x, amount));
    const y = Math.round(lerp(this.from.y, this.to.y, amount));
    moveSolid(this, x - this.x, y - this.y, [hero], solids);
  }
}

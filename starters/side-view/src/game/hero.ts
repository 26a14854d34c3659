import { animate, approach, climb, countDown, createAnimation, dropThrough } from '../engine';
import { feetOf, move, pressBuffer, roundCorner, shake, touchesTile } from '../engine';
import type { Draw, Point } from '../engine';
import type { Stage } from './stage';
import { WALL } from './walls';

export const MAX_HEARTS = 3;

// Speeds are in pixels a tick. A jump clears three tiles, and five need the feather.
const RUN_SPEED = 2;
const CLIMB_SPEED = 1.5;
const JUMP_SPEED = 6;
const FLAP_SPEED = 5.5;
const FALL_SPEED = 6;
const GRIP = 0.25;
const GRAVITY = 0.3;
const COYOTE_TICKS = 6;
const BUFFER_TICKS = 8;
const STUN_TICKS = 20;
const SAFE_TICKS = 90;

export class Hero {
  x: number;
  y: number;
  width = 10;
  height = 16;
  vx = 0;
  vy = 0;
  facing = 1;
  hearts = MAX_HEARTS;
  grounded = false;
  climbing = false;
  canFlap = false;
  // Ticks left: to jump after leaving a ledge, without control, and without harm.
  coyote = 0;
  stunned = 0;
  safe = 0;
  private jumpPress = pressBuffer(BUFFER_TICKS);
  private animation = createAnimation('pip');

  constructor(feet: Point) {
    this.x = feet.x - this.width / 2;
    this.y = feet.y - this.height;
  }

  update(stage: Stage): void {
    countDown(this, 'coyote', 'stunned', 'safe');
    if (this.stunned === 0) this.steer(stage);
    this.travel(stage);
    // Only the lower half of a tile of spikes is sharp, so they must reach Pip's middle.
    const upperHalf = { x: this.x, y: this.y, width: this.width, height: this.height / 2 };
    if (touchesTile(upperHalf, stage.walls, WALL.spikes)) this.hurt(stage, this.hearts);
    const speed = this.climbing ? Math.abs(stage.ctx.input.axis('up', 'down')) : 1;
    animate(stage.ctx, this.animation, this.pose(), { speed });
  }

  draw(g: Draw): void {
    const alpha = this.safe % 8 < 4 ? 1 : 0.4;
    const { frame } = this.animation;
    g.sprite('pip', feetOf(this), { frame, alpha, origin: 'bottom', flipX: this.facing < 0 });
  }

  /** Throws Pip upwards, as a jump or a stomp does. */
  launch(speed = JUMP_SPEED): void {
    this.vy = -speed;
    this.coyote = 0;
    this.climbing = false;
    this.canFlap = true;
  }

  hurt({ ctx, camera }: Stage, hearts = 1): void {
    this.hearts -= hearts;
    this.stunned = STUN_TICKS;
    this.safe = SAFE_TICKS;
    this.vx = -this.facing * 1.5;
    this.launch(3);
    ctx.audio.play('sounds/hurt');
    ctx.hitStop(8);
    shake(camera, 4);
  }

  private steer(stage: Stage): void {
    const { input } = stage.ctx;
    const across = input.axis('left', 'right');
    // A thumb that runs strays well off level, so up and down count only from 45 degrees.
    const tilt = input.axis('up', 'down');
    const vertical = Math.abs(tilt) >= Math.max(0.5, Math.abs(across)) ? Math.sign(tilt) : 0;
    this.vx = approach(this.vx, across * RUN_SPEED, GRIP);
    this.facing = Math.sign(across) || this.facing;
    // A drop may be deadly, so it takes more: nearly straight down, and not at a run.
    const wantsDrop = vertical > 0 && Math.abs(across) < tilt / 2 && Math.abs(this.vx) < 1;
    // Without the boxes, so that it is never through a lift.
    if (wantsDrop) dropThrough(this, { ...stage.solids, boxes: [] });
    this.jump(stage);
    // While Pip rises, a ladder must not catch the jump that has just left it.
    if (!climb(this, this.vy < 0 ? 0 : vertical * CLIMB_SPEED, stage.solids)) return;
    this.vy = 0;
    if (vertical !== 0) this.vx = 0;
  }

  private jump({ ctx, dust, progress }: Stage): void {
    this.jumpPress.update(ctx.input.pressed('jump'));
    const hasFooting = this.coyote > 0;
    const mayFlap = this.canFlap && progress.bag.feather > 0;
    if (!(hasFooting || mayFlap) || !this.jumpPress.take()) return;
    this.launch(hasFooting ? JUMP_SPEED : FLAP_SPEED);
    this.canFlap = hasFooting;
    ctx.audio.play(hasFooting ? 'sounds/jump' : 'sounds/flap', { vary: 0.05 });
    dust.emit(feetOf(this), 4);
  }

  private travel({ ctx, dust, solids }: Stage): void {
    // Letting go of the button cuts a jump short.
    const gravity = this.vy < 0 && !ctx.input.down('jump') ? GRAVITY * 2 : GRAVITY;
    if (!this.climbing) this.vy = Math.min(this.vy + gravity, FALL_SPEED);
    if (this.vy < 0) roundCorner(this, this.vx, this.vy, solids);
    const contact = move(this, this.vx, this.vy, solids);
    this.grounded = contact.y > 0;
    if (this.grounded && this.vy > 3) {
      ctx.audio.play('sounds/land');
      dust.emit(feetOf(this), 5);
    }
    if (contact.y !== 0) this.vy = 0;
    if (this.grounded || this.climbing) {
      this.coyote = COYOTE_TICKS;
      this.canFlap = true;
    }
  }

  private pose(): 'hurt' | 'climb' | 'jump' | 'fall' | 'run' | 'idle' {
    if (this.stunned > 0) return 'hurt';
    if (this.climbing) return 'climb';
    if (!this.grounded) return this.vy < 0 ? 'jump' : 'fall';
    return this.vx === 0 ? 'idle' : 'run';
  }
}

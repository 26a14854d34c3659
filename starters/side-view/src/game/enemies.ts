import { animate, cos, countDown, feetOf, isAtLedge, middleOf, move, overlaps } from '../engine';
import { shake, sin, type Draw, type Solids } from '../engine';
import { drawHearts } from './hud';
import { Pickup } from './props';
import { Thing, type Entity, type Stage } from './stage';

const HERMIT_HEALTH = 3;

/** Hurts to touch, unless Pip comes down on it. */
abstract class Enemy extends Thing {
  protected health = 1;

  /** Walks to and fro, between walls and ledges. */
  protected patrol(speed: number, solids: Solids): void {
    const contact = move(this, this.facing * speed, 0, solids);
    if (contact.x !== 0 || isAtLedge(this, this.facing, solids)) this.facing *= -1;
  }

  protected fight(stage: Stage): void {
    const { hero } = stage;
    if (!overlaps(this, hero)) return;
    const isStomp = hero.vy > 0 && feetOf(hero).y - hero.vy <= middleOf(this).y;
    if (isStomp) this.stomped(stage);
    else if (hero.safe === 0) hero.hurt(stage);
  }

  protected stomped({ ctx, hero, dust, camera }: Stage): void {
    this.health--;
    this.removed = this.health === 0;
    hero.launch();
    dust.emit(middleOf(this), 10);
    ctx.audio.play('sounds/stomp');
    ctx.hitStop(5);
    shake(camera, 2);
  }
}

export class Crab extends Enemy {
  constructor(entity: Entity) {
    super(entity, 'crab', { width: 16, height: 10 });
  }

  update(stage: Stage): void {
    this.patrol(0.5, stage.solids);
    this.fight(stage);
    animate(stage.ctx, this.animation, 'walk');
  }
}

export class Gull extends Enemy {
  private age = 0;

  constructor(entity: Entity) {
    super(entity, 'gull', { width: 14, height: 14 });
  }

  update(stage: Stage): void {
    // A figure of eight around the place where it starts.
    const angle = this.age / 50;
    this.age++;
    this.x += cos(angle);
    this.y += sin(angle * 2) / 3;
    this.facing = Math.sign(cos(angle));
    this.fight(stage);
    animate(stage.ctx, this.animation, 'fly');
  }
}

/** The boss. Each stomp dazes it, and then it comes back faster. */
export class Hermit extends Enemy {
  protected health = HERMIT_HEALTH;
  private speed = 0.7;
  dazed = 0;

  constructor(entity: Entity) {
    super(entity, 'hermit', { width: 36, height: 30 });
  }

  update(stage: Stage): void {
    countDown(this, 'dazed');
    stage.hud.tell('[jump] Land on the hermit crab');
    animate(stage.ctx, this.animation, this.dazed > 0 ? 'hurt' : 'walk');
    if (this.dazed > 0) {
      this.facing = stage.hero.x < this.x ? -1 : 1;
      return;
    }
    this.patrol(this.speed, stage.solids);
    this.fight(stage);
  }

  draw(g: Draw): void {
    super.draw(g);
    drawHearts(g, { x: this.x + 2, y: this.y - 20 }, this.health, HERMIT_HEALTH);
  }

  protected stomped(stage: Stage): void {
    super.stomped(stage);
    this.dazed = 80;
    this.speed += 0.6;
    // The key takes the hermit's id, so the hermit is gone for good only once Pip has the key.
    if (this.removed) stage.things.push(new Pickup(this, 'key'));
  }
}

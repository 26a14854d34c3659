import { countDown, touchesTile, type ActionName, type Draw } from '../engine';
import { MAX_HEARTS } from './hero';
import type { Stage } from './stage';
import { CAPTION } from './theme';
import { WALL } from './walls';

/** Hearts, the bag, and one line of news or help. */
export class Hud {
  private message = '';
  ticksLeft = 0;

  /** A short message never cuts off a longer one. */
  tell(message: string, ticks = 2): void {
    if (ticks < this.ticksLeft) return;
    this.message = message;
    this.ticksLeft = ticks;
  }

  update({ ctx: { input }, hero, progress, walls }: Stage): void {
    countDown(this, 'ticksLeft');
    // Touch controls are on the screen already, with their names.
    if (input.lastDevice === 'touch') return;
    const key = (action: ActionName): string => `[${input.prompt(action)}]`;
    const underfoot = { x: hero.x, y: hero.y + hero.height, width: hero.width, height: 1 };
    if (!progress.postbox) this.tell(`${key('left')} ${key('right')} Run    ${key('jump')} Jump`);
    if (touchesTile(underfoot, walls, WALL.plank)) this.tell(`${key('down')} Drop`);
    if (touchesTile(underfoot, walls, WALL.ladder)) this.tell(`${key('down')} Climb`);
    if (touchesTile(hero, walls, WALL.ladder)) this.tell(`${key('up')} Climb`);
  }

  draw(g: Draw, { ctx, dialogue, hero, progress: { bag } }: Stage): void {
    for (let i = 0; i < MAX_HEARTS; i++) {
      g.sprite('heart', { x: 8 + i * 11, y: 10 }, { frame: i < hero.hearts ? 0 : 1 });
    }
    g.sprite('shell', { x: 48, y: 8 });
    g.text(`${bag.shell}`, { x: 63, y: 8 }, { ...CAPTION, align: 'left' });
    if (bag.feather > 0) g.sprite('feather', { x: 82, y: 6 });
    if (bag.key > 0) g.sprite('key', { x: 100, y: 6 });
    if (this.ticksLeft > 0 && !dialogue.isOpen) {
      g.text(this.message, { x: ctx.width / 2, y: ctx.height - 24 }, CAPTION);
    }
  }
}

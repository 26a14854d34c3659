import { countDown, measureText, overlaps } from '../engine';
import type { ActionName, Context, Draw, Point, Rect } from '../engine';
import { MAX_HEARTS } from './hero';
import type { Stage } from './stage';
import { CAPTION, INK } from './theme';

/** A Hint of world.ldtk: what to tell Pip in one part of a room. */
type Hint = Rect & { properties: { text: string } };

/** The actions that a message can name, and what to add to "Stick" for a thumb. */
const ARROWS: [ActionName, string][] = [
  ['left', ' ←'],
  ['right', ' →'],
  ['up', ' ↑'],
  ['down', ' ↓'],
  ['jump', ''],
  ['talk', ''],
];

/** Turns "[jump]" into "[Space]", or whatever this player would press. */
function nameControls({ input }: Context, message: string): string {
  let text = message;
  for (const [action, arrow] of ARROWS) {
    const name = input.prompt(action) + (input.lastDevice === 'touch' ? arrow : '');
    text = text.replaceAll(`[${action}]`, `[${name}]`);
  }
  return text;
}

export function drawHearts(g: Draw, { x, y }: Point, full: number, all: number): void {
  for (let i = 0; i < all; i++)
    g.sprite('heart', { x: x + i * 11, y }, { frame: i < full ? 0 : 1 });
}

function drawLine(ctx: Context, g: Draw, line: string): void {
  const { textScale: scale } = ctx.screen;
  // Clear of the pause icon, and under the bag.
  const room = ctx.width - 120;
  const y = 18 + 12 * scale;
  const text = measureText(ctx, line, room);
  const [width, height] = [text.width + 12, text.height + 4];
  g.rect({ x: (ctx.width - width) / 2, y: y - 2, width, height }, INK, { alpha: 0.6 });
  g.text(line, { x: ctx.width / 2, y }, { ...CAPTION, scale, width: room });
}

/** Hearts, the bag, and one line of news or help. */
export class Hud {
  /** As it is shown; empty if there is none. */
  line = '';
  ticksLeft = 0;
  private message = '';

  constructor(private hints: Hint[]) {}

  /** A short message never cuts off a longer one. */
  tell(message: string, ticks = 1): void {
    if (ticks < this.ticksLeft) return;
    this.message = message;
    this.ticksLeft = ticks;
  }

  /** Call it after the things, whose messages come before the room's hints. */
  update({ ctx, hero }: Stage): void {
    const hint = this.hints.findLast((area) => overlaps(area, hero));
    const message = this.ticksLeft > 0 ? this.message : (hint?.properties.text ?? '');
    this.line = nameControls(ctx, message);
    countDown(this, 'ticksLeft');
  }

  draw(g: Draw, { ctx, dialogue, hero, progress: { bag } }: Stage): void {
    drawHearts(g, { x: 8, y: 10 }, hero.hearts, MAX_HEARTS);
    g.sprite('shell', { x: 48, y: 8 });
    g.text(bag.shell, { x: 63, y: 8 }, { ...CAPTION, align: 'left', scale: ctx.screen.textScale });
    const x = 70 + measureText(ctx, '00').width;
    if (bag.feather > 0) g.sprite('feather', { x, y: 6 });
    if (bag.key > 0) g.sprite('key', { x: x + 18, y: 6 });
    if (this.line && !dialogue.isOpen) drawLine(ctx, g, this.line);
  }
}

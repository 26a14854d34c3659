/**
 * A box at the foot of the screen that types out speech. Confirm, a click or a tap first finishes
 * the line, then dismisses it. It needs `UI_ACTIONS`.
 *
 *     const dialogue = createDialogue(ctx);
 *     yield* dialogue.say('It is dangerous out there.', 'Keeper'); // in a coroutine
 *     dialogue.draw(g); // in draw
 */
import type { Context } from '../../core/scene';
import type { Coroutine } from '../../core/tasks';
import type { Draw, Text } from '../../draw/draw';
import { charactersOf, layoutText, plainText } from '../../draw/text-layout';
import type { Input } from '../../input/input';
import { anchor } from './anchor';
import { panel } from './panel';
import { checkTheme, DEFAULT_THEME } from './theme';

/** A dialogue box. It shows only during a `say`. */
export interface Dialogue {
  say(text: Text, speaker?: string): Coroutine;
  draw(g: Draw): void;
}

const CHARACTERS_PER_TICK = 0.75;
const WIDEST = 380;
const MARGIN = 10;

/** Makes a dialogue box, which grows to fit each line and mirrors it to screen readers. */
export function createDialogue(ctx: Context, theme = DEFAULT_THEME): Dialogue {
  checkTheme(theme);
  const { font, padding } = theme;
  let line: { text: Text; speaker: string; length: number; reveal: number } | undefined;
  const input: Input<string> = ctx.input;
  const wantsOn = (): boolean => input.pressed('uiConfirm') || input.pointer.pressed;

  return {
    *say(text, speaker = '') {
      const plain = plainText(text);
      const said = { text, speaker, length: charactersOf(plain).length, reveal: 0 };
      line = said;
      ctx.screen.announce(speaker ? `${speaker}: ${plain}` : plain);
      // Each wait comes first, so that one press does only one thing.
      yield;
      while (said.reveal < said.length) {
        said.reveal = wantsOn() ? said.length : said.reveal + CHARACTERS_PER_TICK;
        yield;
      }
      while (!wantsOn()) yield;
      line = undefined;
    },
    draw(g) {
      if (!line) return;
      const { text, speaker, reveal, length } = line;
      const metrics = ctx.assets.font(font);
      const width = Math.min(WIDEST, ctx.width - 2 * MARGIN) - 4 * padding;
      const heading = speaker ? metrics.lineHeight + 2 : 0;
      const body = Math.max(
        2 * metrics.lineHeight,
        layoutText(metrics, text, width, ctx.assets).height,
      );
      const box = anchor(
        ctx,
        { width: width + 4 * padding, height: heading + body + 2 * padding },
        'bottom',
        MARGIN,
      );
      const at = { x: box.x + padding + 4, y: box.y + padding };
      panel(ctx, g, box, theme);
      g.text(speaker, at, { color: theme.accent, font });
      g.text(text, { x: at.x, y: at.y + heading }, { color: theme.text, font, width, reveal });
      if (reveal < length) return;
      const tip = {
        x: box.x + box.width - padding - 5,
        y: box.y + box.height - padding - ((ctx.tick >> 4) & 1),
      };
      for (let row = 0; row < 3; row++) {
        g.rect({ x: tip.x - row, y: tip.y - row, width: 2 * row + 1, height: 1 }, theme.accent);
      }
    },
  };
}

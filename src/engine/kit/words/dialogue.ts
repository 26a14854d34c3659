/**
 * A box at the foot of the screen that types out speech, a page at a time. Confirm, a click or a tap
 * first finishes the page, then turns it. It needs `UI_ACTIONS`.
 *
 *     const dialogue = createDialogue(ctx);
 *     yield* dialogue.say('It is dangerous out there.', 'Keeper'); // in a coroutine
 *     const answer = yield* dialogue.ask('Will you go?', ['Yes', 'No'], 'Keeper');
 *     dialogue.draw(g); // in draw
 */
import type { SpriteKey } from '../../assets/keys';
import { check } from '../../base/checks';
import { clamp, type Rect, type Size } from '../../base/geometry';
import { BLANK, declareClass, ownGetter } from '../../base/kinds';
import { mustRun } from '../../base/watch';
import type { Context } from '../../core/scene';
import type { Coroutine } from '../../core/tasks';
import type { Draw, Text, TextRun } from '../../draw/draw';
import {
  markedCharactersOf,
  layoutText,
  plainText,
  runsOf,
  spokenText,
} from '../../draw/text-layout';
import type { ActionName } from '../../input/controls';
import type { Input } from '../../input/input';
import { CALM_TICKS } from '../../input/mashing';
import { anchor } from '../ui/anchor';
import { drawArrow, measureText } from '../ui/buttons';
import { inset, rowHeight } from '../ui/layout';
import { createList, type List } from '../ui/list';
import { panel } from '../ui/panel';
import { checkTheme, DEFAULT_THEME, type Theme } from '../ui/theme';

/** Who speaks: a name, or that and a sprite to show beside their words, perhaps enlarged. */
export type Speaker =
  string | { name?: string; portrait?: SpriteKey; frame?: number; scale?: number };

/** A dialogue box. It shows only during a `say` or an `ask`. */
export interface Dialogue {
  /** Whether it shows, or was closed by this tick's press. Leave the player's input alone meanwhile. */
  readonly isOpen: boolean;
  say(text: Text, speaker?: Speaker): Coroutine;
  /** Gives the index of the answer. The question stays in view meanwhile. */
  ask(
    text: Text,
    answers: readonly Text[],
    speaker?: Speaker,
  ): Generator<Coroutine | void, number, void>;
  draw(g: Draw): void;
}

interface Page {
  /** A run for each character, so that it can be cut anywhere. */
  letters: TextRun[];
  speaker: Exclude<Speaker, string>;
  /** Of the text, as it was when the page was cut. */
  textScale: number;
  reveal: number;
  answers?: { list: List; area(): Rect };
}

const CHARACTERS_PER_TICK = 0.75;
const LINES_PER_PAGE = 4;
/** Large text has fewer, so that the box takes about this share of the screen at most. */
const TALLEST = 0.55;
const WIDEST = 380;
const MARGIN = 10;

/** A new object, which also tells one speech from another. */
const speakerOf = (who: Speaker): Page['speaker'] =>
  typeof who === 'string' ? { name: who } : { ...who };

function lettersOf(text: Text): TextRun[] {
  const runs = runsOf(text);
  return markedCharactersOf(plainText(text)).map((letter, at) => {
    const run = runs[at];
    return run && 'sprite' in run ? run : { ...run, text: letter };
  });
}

class SpeechBox implements Dialogue {
  private page: Page | undefined;
  private closedAt = -1;

  constructor(
    private readonly ctx: Context,
    private readonly theme: Theme,
    private readonly talk: ActionName | undefined,
  ) {
    ownGetter<Dialogue>(this, SpeechBox.prototype, 'isOpen');
  }

  get isOpen(): boolean {
    return this.page !== undefined || this.closedAt === this.ctx.tick;
  }

  readonly say: Dialogue['say'] = (text, speaker = '') =>
    mustRun('dialogue.say(…)', this.saying(text, speaker));

  readonly ask: Dialogue['ask'] = (text, answers, speaker = '') =>
    mustRun('dialogue.ask(…)', this.asking(text, answers, speaker));

  readonly draw = (g: Draw): void => {
    const { font, padding } = this.theme;
    const { ctx, theme } = this;
    if (!this.page) return;
    const { letters, speaker, reveal, answers, textScale } = this.page;
    const { name = '', portrait, frame, scale } = speaker;
    const { box, words } = this.layout(this.page);
    panel(ctx, g, box, theme);
    if (portrait) {
      g.sprite(portrait, { x: box.x + padding, y: box.y + padding }, { frame, scale });
    }
    g.text(
      name,
      { x: words.x, y: box.y + padding },
      { color: theme.accent, font, scale: textScale },
    );
    g.text(letters, words, {
      color: theme.text,
      font,
      width: words.width,
      reveal,
      scale: textScale,
    });
    if (answers) {
      panel(ctx, g, inset(answers.area(), -padding), theme);
      answers.list.draw(g);
    } else if (reveal >= letters.length) {
      const bob = (ctx.tick >> 4) & 1;
      const tip = { x: box.x + box.width - padding - 5, y: box.y + box.height - padding - bob };
      drawArrow(ctx, g, tip, theme);
    }
  };

  private get input(): Input<string> {
    return this.ctx.input;
  }

  /** `width` and the result are in the font's own pixels. */
  private measure(text: Text, width?: number): ReturnType<typeof layoutText> {
    const { assets } = this.ctx;
    return layoutText(assets.font(this.theme.font), text, width, assets);
  }

  /** Returns whether `talk` is pressed. Asking keeps its touch button on the screen. */
  private takeInput(): boolean {
    const { input } = this;
    input.takeForMenu();
    return this.talk !== undefined && input.pressed(this.talk);
  }

  private wantsOn(): boolean {
    const { input } = this;
    return this.takeInput() || input.pressed('uiConfirm') || input.pointer.pressed;
  }

  /** Unless a later speech has the box by now. */
  private close(speaker: Page['speaker']): void {
    if (this.page?.speaker !== speaker) return;
    this.page = undefined;
    this.closedAt = this.ctx.tick;
  }

  private layout({ letters, speaker, textScale }: Omit<Page, 'reveal'>): {
    box: Rect;
    words: Rect;
  } {
    const { ctx } = this;
    const { padding } = this.theme;
    const { name, portrait, scale = 1 } = speaker;
    const lineHeight = textScale * ctx.assets.font(this.theme.font).lineHeight;
    const face = portrait === undefined ? undefined : ctx.assets.sprite(portrait);
    const beside = face ? scale * face.width + padding : 0;
    const whole = Math.min(textScale * WIDEST, ctx.width - 2 * MARGIN);
    const width = Math.max(1, whole - 4 * padding - beside);
    const heading = name ? lineHeight + 2 : 0;
    const height = Math.max(
      2 * lineHeight,
      textScale * this.measure(letters, width / textScale).height,
    );
    const inside = Math.max(heading + height, scale * (face?.height ?? 0));
    const box = anchor(ctx, { width: whole, height: inside + 2 * padding }, 'bottom', MARGIN);
    return {
      box,
      words: { x: box.x + padding + 4 + beside, y: box.y + padding + heading, width, height },
    };
  }

  /** Takes the next page's letters off the front of the list. */
  private takePage(letters: TextRun[], blank: Page): TextRun[] {
    const { box, words } = this.layout(blank);
    const { lines } = this.measure(letters, words.width / blank.textScale);
    const room = TALLEST * this.ctx.height - (words.y - box.y) - this.theme.padding;
    // A blank page is two lines high.
    const count = clamp(Math.floor((2 * room) / words.height), 2, LINES_PER_PAGE);
    const next = lines.slice(count).find(({ glyphs }) => glyphs.length > 0);
    const taken = letters.splice(0, next?.glyphs[0].index ?? letters.length);
    const isBlank = (run: TextRun): boolean => /^\s$/.test(plainText([run]));
    return next ? taken.slice(0, taken.findLastIndex((run) => !isBlank(run)) + 1) : taken;
  }

  /** Ends with the last page whole and in view. */
  private *speak(text: Text, speaker: Page['speaker']): Generator<void, Page, void> {
    const rest = lettersOf(text);
    for (;;) {
      const shown: Page = { letters: [], speaker, textScale: this.ctx.screen.textScale, reveal: 0 };
      shown.letters = this.takePage(rest, shown);
      const { length } = shown.letters;
      this.page = shown;
      this.ctx.screen.announce(
        [speaker.name, spokenText(shown.letters)].filter(Boolean).join(': '),
      );
      this.takeInput();
      // Each wait comes first, so that one press does only one thing.
      yield;
      while (shown.reveal < length) {
        shown.reveal = this.wantsOn() ? length : shown.reveal + CHARACTERS_PER_TICK;
        yield;
      }
      if (rest.length === 0) return shown;
      while (!this.wantsOn()) yield;
    }
  }

  private createAnswers(
    shown: Page,
    answers: readonly Text[],
    choose: (index: number) => void,
  ): NonNullable<Page['answers']> {
    const { padding } = this.theme;
    const { ctx, theme } = this;
    const isTouched = ctx.input.lastDevice === 'touch';
    const sizeOf = (text: Text, width?: number): Size => measureText(ctx, text, width, theme);
    const widthOf = (): number =>
      Math.min(
        this.layout(shown).box.width - 4 * padding,
        Math.max(60, ...answers.map((one) => sizeOf(one).width)),
      );
    const cell = (): { height: number } => {
      const tallest = Math.max(...answers.map((one) => sizeOf(one, widthOf()).height));
      return { height: Math.max(rowHeight(ctx, theme), tallest + 4) };
    };
    const area = (): Rect => {
      const { box } = this.layout(shown);
      const width = widthOf() + 2 * padding;
      const height = clamp(answers.length * cell().height, 0, box.y - 2 * padding);
      const y = box.y - padding - height;
      // Touch buttons and the pause icon lie on the right.
      return { x: box.x + (isTouched ? padding : box.width - padding - width), y, width, height };
    };
    const list = createList(ctx, {
      ...{ items: answers, area, cell, theme, textOf: spokenText },
      onChoose: (_, index) => choose(index),
      drawCell: (g, answer, { x, y, width: outer, height }, isFocused) => {
        const width = outer - 2 * padding;
        const at = { x: x + padding, y: y + ((height - sizeOf(answer, width).height) >> 1) };
        g.text(answer, at, {
          font: theme.font,
          scale: ctx.screen.textScale,
          width,
          color: isFocused ? theme.accent : theme.text,
        });
      },
    });
    return { list, area };
  }

  private *saying(text: Text, who: Speaker): Coroutine {
    const speaker = speakerOf(who);
    try {
      yield* this.speak(text, speaker);
      while (!this.wantsOn()) yield;
    } finally {
      this.close(speaker);
    }
  }

  private *asking(
    text: Text,
    answers: readonly Text[],
    who: Speaker,
  ): Generator<void, number, void> {
    check(Array.isArray(answers) && answers.length > 0, 'answers', 'a list of texts', answers);
    const speaker = speakerOf(who);
    try {
      const shown = yield* this.speak(text, speaker);
      let answer = -1;
      let calm = 0;
      while (calm < CALM_TICKS) {
        yield;
        calm = this.wantsOn() ? 0 : calm + 1;
      }
      shown.answers = this.createAnswers(shown, answers, (index) => {
        answer = index;
      });
      while (answer < 0) {
        yield;
        shown.answers.list.update();
        if (this.takeInput() && answer < 0) answer = shown.answers.list.state.focus;
      }
      return answer;
    } finally {
      this.close(speaker);
    }
  }
}

// A page belongs to its coroutine, which no reload keeps.
declareClass('Dialogue', () => new SpeechBox(BLANK, BLANK, BLANK), { uncopied: ['page'] });

/** Makes a dialogue box. It mirrors what is said to screen readers. The action `talk` turns its pages too. */
export function createDialogue(ctx: Context, theme = DEFAULT_THEME, talk?: ActionName): Dialogue {
  checkTheme(theme);
  return new SpeechBox(ctx, theme, talk);
}

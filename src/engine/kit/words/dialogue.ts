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
import type { Rect } from '../../base/geometry';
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
import { createList, type List } from '../ui/list';
import { panel } from '../ui/panel';
import { checkTheme, DEFAULT_THEME } from '../ui/theme';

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
  reveal: number;
  answers?: { list: List; area(): Rect };
}

const CHARACTERS_PER_TICK = 0.75;
const LINES_PER_PAGE = 4;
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

/** Makes a dialogue box. It mirrors what is said to screen readers. The action `talk` turns its pages too. */
export function createDialogue(ctx: Context, theme = DEFAULT_THEME, talk?: ActionName): Dialogue {
  checkTheme(theme);
  const { font, padding } = theme;
  const input: Input<string> = ctx.input;
  const measure = (text: Text, width?: number): ReturnType<typeof layoutText> =>
    layoutText(ctx.assets.font(font), text, width, ctx.assets);
  let page: Page | undefined;
  let closedAt = -1;

  /** Returns whether `talk` is pressed. Asking keeps its touch button on the screen. */
  function takeInput(): boolean {
    input.takeForMenu();
    return talk !== undefined && input.pressed(talk);
  }

  const wantsOn = (): boolean => takeInput() || input.pressed('uiConfirm') || input.pointer.pressed;

  /** Unless a later speech has the box by now. */
  function close(speaker: Page['speaker']): void {
    if (page?.speaker !== speaker) return;
    page = undefined;
    closedAt = ctx.tick;
  }

  function layout({ letters, speaker }: Pick<Page, 'letters' | 'speaker'>): {
    box: Rect;
    words: Rect;
  } {
    const { name, portrait, scale = 1 } = speaker;
    const { lineHeight } = ctx.assets.font(font);
    const face = portrait === undefined ? undefined : ctx.assets.sprite(portrait);
    const beside = face ? scale * face.width + padding : 0;
    const whole = Math.min(WIDEST, ctx.width - 2 * MARGIN);
    const width = whole - 4 * padding - beside;
    const heading = name ? lineHeight + 2 : 0;
    const height = Math.max(2 * lineHeight, measure(letters, width).height);
    const inside = Math.max(heading + height, scale * (face?.height ?? 0));
    const box = anchor(ctx, { width: whole, height: inside + 2 * padding }, 'bottom', MARGIN);
    return {
      box,
      words: { x: box.x + padding + 4 + beside, y: box.y + padding + heading, width, height },
    };
  }

  /** Takes the next page's letters off the front of the list. */
  function takePage(letters: TextRun[], speaker: Page['speaker']): TextRun[] {
    const { lines } = measure(letters, layout({ letters: [], speaker }).words.width);
    const next = lines.slice(LINES_PER_PAGE).find(({ glyphs }) => glyphs.length > 0);
    const taken = letters.splice(0, next?.glyphs[0].index ?? letters.length);
    const isBlank = (run: TextRun): boolean => /^\s$/.test(plainText([run]));
    return next ? taken.slice(0, taken.findLastIndex((run) => !isBlank(run)) + 1) : taken;
  }

  /** Ends with the last page whole and in view. */
  function* speak(text: Text, speaker: Page['speaker']): Generator<void, Page, void> {
    const rest = lettersOf(text);
    for (;;) {
      const shown = { letters: takePage(rest, speaker), speaker, reveal: 0 };
      const { length } = shown.letters;
      page = shown;
      ctx.screen.announce([speaker.name, spokenText(shown.letters)].filter(Boolean).join(': '));
      takeInput();
      // Each wait comes first, so that one press does only one thing.
      yield;
      while (shown.reveal < length) {
        shown.reveal = wantsOn() ? length : shown.reveal + CHARACTERS_PER_TICK;
        yield;
      }
      if (rest.length === 0) return shown;
      while (!wantsOn()) yield;
    }
  }

  function createAnswers(
    shown: Page,
    answers: readonly Text[],
    choose: (index: number) => void,
  ): NonNullable<Page['answers']> {
    const widthOf = (): number =>
      Math.min(
        layout(shown).box.width - 4 * padding,
        Math.max(60, ...answers.map((one) => measure(one).width)),
      );
    function cell(): { height: number } {
      const finger = input.lastDevice === 'touch' ? ctx.screen.fingerSize : 0;
      const tallest = Math.max(...answers.map((one) => measure(one, widthOf()).height));
      return { height: Math.max(theme.rowHeight, finger, tallest + 4) };
    }
    function area(): Rect {
      const { box } = layout(shown);
      const width = widthOf() + 2 * padding;
      const height = Math.max(0, Math.min(answers.length * cell().height, box.y - 2 - 2 * padding));
      return {
        x: box.x + box.width - padding - width,
        y: box.y - 2 - padding - height,
        width,
        height,
      };
    }
    const list = createList(ctx, {
      ...{ items: answers, area, cell, theme, textOf: spokenText },
      onChoose: (_, index) => choose(index),
      drawCell(g, answer, { x, y, width: outer, height }, isFocused) {
        const width = outer - 2 * padding;
        const at = { x: x + padding, y: y + ((height - measure(answer, width).height) >> 1) };
        g.text(answer, at, { font, width, color: isFocused ? theme.accent : theme.text });
      },
    });
    return { list, area };
  }

  function* say(text: Text, who: Speaker): Coroutine {
    const speaker = speakerOf(who);
    try {
      yield* speak(text, speaker);
      while (!wantsOn()) yield;
    } finally {
      close(speaker);
    }
  }

  function* ask(text: Text, answers: readonly Text[], who: Speaker): Generator<void, number, void> {
    check(Array.isArray(answers) && answers.length > 0, 'answers', 'a list of texts', answers);
    const speaker = speakerOf(who);
    try {
      const shown = yield* speak(text, speaker);
      let answer = -1;
      let calm = 0;
      while (calm < CALM_TICKS) {
        yield;
        calm = wantsOn() ? 0 : calm + 1;
      }
      shown.answers = createAnswers(shown, answers, (index) => {
        answer = index;
      });
      while (answer < 0) {
        yield;
        shown.answers.list.update();
        if (takeInput() && answer < 0) answer = shown.answers.list.state.focus;
      }
      return answer;
    } finally {
      close(speaker);
    }
  }

  function drawArrow(g: Draw, box: Rect): void {
    const x = box.x + box.width - padding - 5;
    const y = box.y + box.height - padding - ((ctx.tick >> 4) & 1);
    for (let row = 0; row < 3; row++) {
      g.rect({ x: x - row, y: y - row, width: 2 * row + 1, height: 1 }, theme.accent);
    }
  }

  return {
    get isOpen() {
      return page !== undefined || closedAt === ctx.tick;
    },
    say: (text, speaker = '') => mustRun('dialogue.say(…)', say(text, speaker)),
    ask: (text, answers, speaker = '') => mustRun('dialogue.ask(…)', ask(text, answers, speaker)),
    draw(g) {
      if (!page) return;
      const { letters, speaker, reveal, answers } = page;
      const { name = '', portrait, frame, scale } = speaker;
      const { box, words } = layout(page);
      panel(ctx, g, box, theme);
      if (portrait) {
        g.sprite(portrait, { x: box.x + padding, y: box.y + padding }, { frame, scale });
      }
      g.text(name, { x: words.x, y: box.y + padding }, { color: theme.accent, font });
      g.text(letters, words, { color: theme.text, font, width: words.width, reveal });
      if (answers) {
        const { x, y, width, height } = answers.area();
        panel(
          ctx,
          g,
          {
            x: x - padding,
            y: y - padding,
            width: width + 2 * padding,
            height: height + 2 * padding,
          },
          theme,
        );
        answers.list.draw(g);
      } else if (reveal >= letters.length) drawArrow(g, box);
    },
  };
}

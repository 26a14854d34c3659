// Where lines break, and what stands in for the spaces and hyphens that a font lacks.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDialogue, layoutText, UI_ACTIONS } from '../../src/engine';
import { headless } from '../../src/engine/testing';
import { bundledFontPack } from '../../tools/assets/fonts/bundled-font.ts';
import { forAll, int } from '../support/properties.ts';

const glyph = (letter, width = 10) => ({ letter, advance: 10, frame: { left: 0, width } });

/** The lines as they show, at `letters` to a line, in a font with all of the text's letters but no odd space. */
function linesOf(text, letters) {
  const own = [...`-${text}`].filter((one) => !/[\s\u2011]/.test(one));
  const glyphs = Object.fromEntries(own.map((one) => [one, glyph(one)]));
  const font = {
    lineHeight: 10,
    kerning: {},
    glyphs: { ...glyphs, '': glyph('□'), ' ': glyph(' ', 0) },
  };
  return layoutText(font, text, 10 * letters).lines.map((line) =>
    line.glyphs.reduce((shown, { glyph, x }) => shown.padEnd(x / 10) + glyph.letter, ''),
  );
}

test.each([
  ['Zauber-Laterne', 10, ['Zauber-', 'Laterne']],
  ['Zau\u00adber\u00adla\u00adter\u00adne', 8, ['Zauber-', 'laterne']],
  ['Zau\u00adber\u00adlaterne', 20, ['Zauberlaterne']],
  ['ab\u00adcd\u00adefg', 4, ['ab-', 'cd-', 'efg']],
  ['ab\u00adcd\u00ade', 4, ['ab-', 'cde']],
  ['Zauber\u200blaterne', 10, ['Zauber', 'laterne']],
  ['one\u2009two\u2003three', 9, ['one two', 'three']],
  ['wait—what', 7, ['wait—', 'what']],
  ['and/or', 5, ['and/', 'or']],
  ['is 3/4', 5, ['is', '3/4']],
  ['HP -15', 5, ['HP', '-15']],
  ['an e\u2011mail', 7, ['an', 'e-mail']],
  ['or 12\u202f345\u00a0€', 10, ['or', '12 345 €']],
  ['Et quoi ?', 8, ['Et', 'quoi ?']],
  ['dit « oui »', 9, ['dit', '« oui »']],
  ['sagt »ja«', 7, ['sagt', '»ja«']],
  ['ｱｲｶﾞｷﾞ', 3, ['ｱｲ', 'ｶﾞ', 'ｷﾞ']],
  ['ｱｲｳｯﾄｰ｡', 3, ['ｱｲ', 'ｳｯ', 'ﾄｰ｡']],
  ['あいうぁ‼', 4, ['あい', 'うぁ‼']],
  ['あい山\u2060川', 3, ['あい', '山川']],
  ['他说“你好”', 3, ['他说', '“你', '好”']],
  ['안녕 하세요', 5, ['안녕', '하세요']],
  ['a\u2028b', 9, ['a', 'b']],
])('%j wraps at %i letters', (text, letters, lines) => {
  expect(linesOf(text, letters)).toEqual(lines);
});

test('a mark at the edge of a run still breaks, and takes no time to reveal', () => {
  const font = bundledFontPack().pack.fonts[''];
  const text = [{ text: 'Zauber', color: 1 }, '\u00adlaterne'];
  const { width } = layoutText(font, 'Zauber-la');
  expect(layoutText(font, text, width)).toMatchObject({
    length: 13,
    lines: ['Zauber-', 'laterne'].map((line) => ({ width: layoutText(font, line).width })),
  });
});

test('every kind of space is blank in the bundled font', () => {
  const font = bundledFontPack().pack.fonts[''];
  const all = Array.from({ length: 0x3001 }, (_, code) => String.fromCharCode(code));
  const spaces = all.filter((one) => /\p{Zs}/u.test(one));
  expect(spaces).toHaveLength(17);
  for (const space of spaces) {
    expect(layoutText(font, `12${space}345`)).toEqual(layoutText(font, '12 345'));
  }
});

test('no mix of signs loses a letter, or overruns its line', () => {
  const unit = fc.constantFrom(...'ab1-/!(«»山ｶﾞ \n\u00a0\u00ad\u200b\u2060');
  forAll([fc.string({ unit, maxLength: 40, size: 'max' }), int(1, 9)], (text, letters) => {
    const lines = linesOf(text, letters);
    const bare = (some) => some.replace(/[-\s\p{Cf}]/gu, '');
    expect(bare(lines.join(''))).toBe(bare(text));
    expect(lines.filter((line) => line.length > letters)).toEqual([]);
  });
});

test('dialogue breaks at a soft hyphen', async () => {
  const word = 'abcdefghij\u00ad'.repeat(8);
  function play(ctx) {
    const dialogue = createDialogue(ctx);
    ctx.run(dialogue.say(word));
    return { state: { ctx, dialogue }, draw() {} };
  }
  const game = await headless({ id: 'a', scenes: { play }, actions: UI_ACTIONS });
  game.step(2);
  const { ctx, dialogue } = game.state;
  const texts = [];
  dialogue.draw(
    new Proxy(
      {},
      {
        get:
          (_, call) =>
          (...args) =>
            call === 'text' && texts.push(args),
      },
    ),
  );
  const [text, , { width }] = texts.at(-1);
  expect(layoutText(ctx.assets.font(), text, width).lines[1].glyphs[0].index % 10).toBe(0);
});

/**
 * Where a line may break: the rules of Unicode's UAX #14 for the signs that games use. They are written out, since
 * `Intl.Segmenter` differs between browsers, and logic measures text. Korean breaks at spaces, as it is usually set.
 */

export const SPACE = /\p{Zs}/u;
export const SOFT_HYPHEN = '\u00ad';
const ZERO_WIDTH_SPACE = '\u200b';
const WORD_JOINER = /[\u2060\ufeff]/;
const NO_BREAK = /[\u00a0\u2007\u2011\u202f]/;

/** Chinese, Japanese and emoji, which need no space to break. */
const WIDE =
  /[\u2e80-\u30ff\u3100-\u9fff\uf900-\ufaff\ufe30-\ufe6f\uff00-\uffe6\u{1f300}-\u{3ffff}]/u;
const OPENING = /[\p{Ps}¡¿]/u;
/** No line starts with these, even after a space. */
const CLOSING = /[\p{Pe}!,./:;?、。！，．？｡､﹐-﹗]/u;
/** Nor with these, unless after a space. */
const TRAILING =
  /[-\p{M}|‐‒–․-‧‼‽⁇-⁉々〜〻゛-ゞ゠・-ヾ：；～･ｧ-ｰﾞﾟㇰ-ㇿぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ]/u;
const QUOTE = /["'\p{Pi}\p{Pf}]/u;
const HYPHEN = /[-‐‒–]/;
/** A line may end with these, though a letter follows. */
const PAUSE = /[\p{Zs}!/?|}․-‧‼‽⁇-⁉]/u;
const PREFIX = /[$+\\£¥€±№−＄￡￥￦]/;
const SUFFIX = /[%¢°‰′″℃％￠]/;
const DIGIT = /\d/;

/** `characters` are from `markedCharactersOf`. Whether a line may start with the one at `at`. */
export function mayBreakBefore(characters: string[], at: number): boolean {
  const [after, next = ' '] = characters.slice(at, at + 2);
  if (after[0] === ' ') return false;
  let from = at - 1;
  while (from > 0 && characters[from] === ' ') from--;
  const before = characters[from];
  const isSpaced = characters[at - 1][0] === ' ';
  const startsWord = from === 0 || /\s/.test(characters[from - 1]);

  if (before.includes(ZERO_WIDTH_SPACE)) return true;
  if (WORD_JOINER.test(characters[at - 1]) || OPENING.test(before)) return false;
  if (CLOSING.test(after)) return isSpaced && after === '.' && DIGIT.test(next);
  // « Spaced quotes » stay with their words.
  if (isSpaced) return !(before === '«' && startsWord) && !(after === '»' && !/\p{L}/u.test(next));
  if (SPACE.test(after) || NO_BREAK.test(before + after) || TRAILING.test(after)) return false;
  if (QUOTE.test(after)) return /\p{Pi}/u.test(after) && WIDE.test(before);
  if (QUOTE.test(before)) return /\p{Pf}/u.test(before) && WIDE.test(after);
  if (before.includes(SOFT_HYPHEN)) return true;
  if (/[-/]/.test(before) && DIGIT.test(after)) return false;
  if (HYPHEN.test(before)) return !startsWord;
  if (before === '—' || after === '—') return before !== after;
  if (PREFIX.test(before) || SUFFIX.test(after)) return false;
  return (
    PAUSE.test(before) || WIDE.test(before + after) || (CLOSING.test(before) && OPENING.test(after))
  );
}

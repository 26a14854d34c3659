/**
 * Matches what a browser asks for to a game's languages. It is logic, so it does without `Intl`,
 * whose answers differ between browsers.
 *
 *     bestMatch(['en', 'zh-Hans', 'zh-Hant'], 'zh-TW'); // 'zh-Hant'
 */

/** Other codes for what the same people read. */
const SAME_AS = new Map(Object.entries({ nb: 'no', nn: 'no', tl: 'fil', iw: 'he', in: 'id' }));

/**
 * Of each language that is written in two main ways, the second: Traditional Chinese, Serbian in Latin letters,
 * the Spanish of the Americas, the Portuguese of Portugal, British English, Canadian French and Nynorsk.
 */
const SECOND_FORM =
  /^(zh-(hant|tw|hk|mo)|sr-(latn|me)|es-(?!es|gq)|pt-(?!br)|en-(?!us|ca|ph)|fr-ca|nn)/;

const partsOf = (tag: string): string[] => tag.toLowerCase().split(/[-_]/);
const languageOf = ([first]: string[]): string => SAME_AS.get(first) ?? first;
const isSecondForm = (parts: string[]): boolean => SECOND_FORM.test(parts.join('-'));

/** The same form counts most, then each part in common. A code for many countries beats one for another country. */
function scoreOf(code: string[], wish: string[]): number {
  const others = code.filter((part) => !wish.includes(part));
  const isSameForm = isSecondForm(code) === isSecondForm(wish);
  const narrowness = others.reduce((sum, part) => sum + (part.length === 2 ? 2 : 1), 0);
  return (isSameForm ? 100 : 0) + 10 * (code.length - others.length) - narrowness;
}

/** The nearest of the codes that are of the wish's language, if any is. */
export function bestMatch(codes: readonly string[], wish: string): string | undefined {
  const wished = partsOf(wish);
  return codes
    .filter((code) => languageOf(partsOf(code)) === languageOf(wished))
    .sort((a, b) => scoreOf(partsOf(b), wished) - scoreOf(partsOf(a), wished))[0];
}

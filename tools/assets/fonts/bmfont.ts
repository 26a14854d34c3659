/** BMFont files, in text or XML form: both are tags with `name=value` pairs. */
import iconv from 'iconv-lite';
import { crop, type Bitmap } from '../images/bitmap.ts';
import { readImage } from '../images/image.ts';
import type { ImportedFont } from '../imported.ts';
import { imageBeside } from '../sheets/json-atlas.ts';
import type { Source } from '../files/source.ts';
import { parseXml, type Tag } from '../files/xml.ts';

const LINE = /^[ \t]*(\w+)[ \t](.*)/gm;
const PAIR = /(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/g;
/** Some tools write these unescaped, as in `letter="<"`. Neither is needed. */
const UNESCAPED = /\s(letter="(?:"|[^"]*)"|face="[^"]*")/g;
/** In the order that they depend on each other. */
const TAGS = ['info', 'common', 'page', 'char', 'kerning'];
const MAX_GLYPH_SIDE = 512;

/** With `unicode=0`, ids are in one of Windows' character sets, which is given by name or number. */
const CHARSETS: [RegExp, string][] = [
  [/^(EASTEUROPE|238)$/, 'cp1250'],
  [/^(RUSSIAN|204)$/, 'cp1251'],
  [/^(GREEK|161)$/, 'cp1253'],
  [/^(TURKISH|162)$/, 'cp1254'],
  [/^(HEBREW|177)$/, 'cp1255'],
  [/^(ARABIC|178)$/, 'cp1256'],
  [/^(BALTIC|186)$/, 'cp1257'],
  [/^(VIETNAMESE|163)$/, 'cp1258'],
  [/^(THAI|222)$/, 'cp874'],
  [/^(SHIFTJIS|128)$/, 'cp932'],
  [/^(OEM|255)$/, 'cp437'],
  [/^(MAC|77)$/, 'macintosh'],
  [/^(ANSI|DEFAULT|0|1|)$/, 'cp1252'],
];

/** Some tools say `unicode=0` of Unicode, so an id that is no byte, or no letter in the set, is taken as it is. */
function letterOf(id: number, codePage: string | undefined): string {
  const letter =
    codePage && id > 127 && id < 256 ? iconv.decode(Buffer.from([id]), codePage) : '\ufffd';
  return letter === '\ufffd' ? String.fromCodePoint(id) : letter;
}

/** BMFont's 8-bit pages are white on black, with no alpha of their own. */
function withAlpha(page: Bitmap): Bitmap {
  const { data } = page;
  if (data.some((byte, at) => at % 4 === 3 && byte < 255)) return page;
  return { ...page, data: data.map((_, at) => (at % 4 === 3 ? data[at - 3] : 255)) };
}

function tagsOf(text: string): Pick<Tag, 'name' | 'attributes'>[] {
  if (text.startsWith('<')) {
    const { children } = parseXml(text.replace(UNESCAPED, ''));
    return children.flatMap((tag) => [tag, ...tag.children]);
  }
  return [...text.matchAll(LINE)].map(([, name, pairs]) => ({
    name,
    attributes: Object.fromEntries(
      [...pairs.matchAll(PAIR)].map(([, field, ...forms]) => [field, forms.join('')]),
    ),
  }));
}

export function readBmFont(source: Source): ImportedFont {
  if (source.bytes().toString('latin1', 0, 3) === 'BMF') {
    throw new Error('binary BMFont files are not read; export it as text or XML');
  }
  const font: ImportedFont = { lineHeight: 0, glyphs: {}, kerning: {} };
  const pages = new Map<number, Bitmap>();
  let codePage: string | undefined;
  const tags = tagsOf(source.text().trimStart());
  const ordered = TAGS.flatMap((wanted) => tags.filter(({ name }) => name === wanted));
  for (const { name: tag, attributes } of ordered) {
    const fields = new Map(Object.entries(attributes));
    const number = (name: string, otherwise?: number): number => {
      const value = Number(fields.get(name) ?? otherwise);
      if (!Number.isFinite(value)) throw new Error(`a "${tag}" line has no number for "${name}"`);
      return Math.round(value);
    };
    const character = (name: string): string => letterOf(number(name), codePage);

    if (tag === 'info') {
      if (fields.get('unicode') !== '0') continue;
      const charset = (fields.get('charset') ?? '').toUpperCase();
      codePage = CHARSETS.find(([names]) => names.test(charset))?.[1];
      if (!codePage) {
        source.warn(`its character set "${charset}" is taken to be Unicode; export it as Unicode`);
      }
    } else if (tag === 'common') {
      if (number('packed', 0)) throw new Error('glyphs packed into colour channels are not read');
      font.lineHeight = number('lineHeight');
    } else if (tag === 'page') {
      const file = fields.get('file') ?? '';
      const found = source.find(file);
      const image = found ? readImage(found) : imageBeside(source, file, number('id') === 0);
      pages.set(number('id'), withAlpha(image));
    } else if (tag === 'kerning') {
      font.kerning[character('first') + character('second')] = number('amount');
    } else if (number('id') >= 0) {
      const page = pages.get(number('page', 0));
      const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name) => number(name));
      if (!page || Math.min(width, height) < 0 || Math.max(width, height) > MAX_GLYPH_SIDE) {
        throw new Error(
          `the character ${number('id')} has no page, or is over ${MAX_GLYPH_SIDE} pixels a side`,
        );
      }
      font.glyphs[character('id')] = {
        bitmap: crop(page, { x, y, width, height }),
        left: number('xoffset'),
        top: number('yoffset'),
        advance: number('xadvance'),
      };
    }
  }
  if (font.lineHeight <= 0 || Object.keys(font.glyphs).length === 0) {
    throw new Error('it is not a BMFont file: it has no line height or no characters');
  }
  return font;
}

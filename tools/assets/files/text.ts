/** Turns a file's bytes into text. It is UTF-8, unless it says otherwise itself. */
import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

const DECLARED = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']((?!utf)[\w-]+)/i;

/** Nothing if there is no telling. */
export function decodeText(bytes: Buffer): string | undefined {
  const head = bytes.toString('latin1', 0, 200);
  // By a byte-order mark, or by the first character of XML.
  if (/^(\xff\xfe|<\0)/.test(head)) return iconv.decode(bytes, 'utf-16le');
  if (/^(\xfe\xff|\0<)/.test(head)) return iconv.decode(bytes, 'utf-16be');
  if (isUtf8(bytes)) return iconv.decode(bytes, 'utf-8');
  const encoding = DECLARED.exec(head)?.[1] ?? '';
  return iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : undefined;
}

/** Parses the XML of any asset into plain tags. */
import { DOMParser, type Element } from '@xmldom/xmldom';
import { checkLimit } from './limits.ts';

export interface Tag {
  name: string;
  attributes: Record<string, string>;
  children: Tag[];
  text: string;
}

function tagOf(element: Element, depth: number): Tag {
  checkLimit('levels of XML', depth);
  const attributes = Object.fromEntries(Array.from(element.attributes, (a) => [a.name, a.value]));
  const tag: Tag = { name: element.tagName, attributes, children: [], text: '' };
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === node.ELEMENT_NODE) tag.children.push(tagOf(node as Element, depth + 1));
    else if (node.nodeType !== node.COMMENT_NODE) tag.text += node.nodeValue;
  }
  return tag;
}

export function parseXml(text: string): Tag {
  let tags = 0;
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
    tags++;
    checkLimit('XML tags', tags);
  }
  let problem = '';
  function onError(level: string, message: string): void {
    if (level === 'warning') return;
    problem ||= message.split('\n')[0].slice(0, 100);
    throw new Error(problem);
  }
  let root: Element;
  try {
    root = new DOMParser({ onError }).parseFromString(text, 'text/xml').documentElement!;
  } catch (cause) {
    throw new Error(`its XML is cut short or damaged (${problem})`, { cause });
  }
  return tagOf(root, 1);
}

export function all(tag: Tag | undefined, ...names: string[]): Tag[] {
  return tag?.children.filter(({ name }) => names.includes(name)) ?? [];
}

export function first(tag: Tag | undefined, name: string): Tag | undefined {
  return tag?.children.find((child) => child.name === name);
}

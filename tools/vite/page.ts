/** Writes the game's title and description into index.html, as text. */
import escapeHtml from 'escape-html';
import type { Plugin } from 'vite';
import type { GameConfig } from '../config.ts';

export function pagePlugin({ title, description }: GameConfig): Plugin {
  return {
    name: 'pixelfit:page',
    transformIndexHtml: () => [
      { tag: 'title', children: escapeHtml(title), injectTo: 'head' },
      { tag: 'meta', attrs: { name: 'description', content: description }, injectTo: 'head' },
    ],
  };
}

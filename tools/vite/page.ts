/** Writes the game's title, description, icon and social card into index.html, as text. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import escapeHtml from 'escape-html';
import type { HtmlTagDescriptor, Plugin, ResolvedConfig } from 'vite';
import type { GameConfig } from '../config.ts';

export const DEFAULT_ICON = 'icon.png';

/** The relative URL of a file in public/. */
export const publicUrl = (file: string): string =>
  `./${file.split('/').map(encodeURIComponent).join('/')}`;

/** The relative URL of the site's root, from one of its pages. */
export const rootFrom = (page: string): string => '../'.repeat(page.split('/').length - 2) || './';

export function pagePlugin(game: GameConfig): Plugin {
  const { title, description, icon = DEFAULT_ICON, card, url } = game;
  if (url && !URL.canParse(url)) {
    throw new Error(`In src/game/config.ts, url "${url}" should start with https://.`);
  }
  // Without its last slash, a folder would be taken for a page.
  const home = url?.replace(/(?<!\/|\.html)$/, '/');
  let config: ResolvedConfig;

  function find(file: string): string | undefined {
    if (existsSync(join(config.publicDir, file)) && !file.startsWith('assets/')) {
      return publicUrl(file);
    }
    config.logger.warnOnce(`The page needs "${file}" in public/, outside public/assets.`);
  }

  return {
    name: 'pixelfit:page',
    configResolved(resolved) {
      config = resolved;
    },
    transformIndexHtml() {
      const iconUrl = find(icon);
      const cardUrl = card && find(card);
      const metas = [
        ['name', 'description', description],
        ['name', 'twitter:card', cardUrl ? 'summary_large_image' : 'summary'],
        ['property', 'og:type', 'website'],
        ['property', 'og:title', title],
        ['property', 'og:description', description],
        ['property', 'og:url', home],
        ['property', 'og:image', cardUrl && home ? new URL(cardUrl, home).href : cardUrl],
      ] as const;
      // Vite escapes attributes, but not children.
      const tags: HtmlTagDescriptor[] = [{ tag: 'title', children: escapeHtml(title) }];
      for (const [kind, name, content] of metas) {
        if (content) tags.push({ tag: 'meta', attrs: { [kind]: name, content } });
      }
      for (const rel of ['icon', 'apple-touch-icon']) {
        if (iconUrl) tags.push({ tag: 'link', attrs: { rel, href: iconUrl } });
      }
      return tags.map((tag) => ({ ...tag, injectTo: 'head' }));
    },
  };
}

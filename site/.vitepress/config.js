import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vitepress';
import { EXAMPLES, read, ROOT, STARTERS, titleOf } from '../pages.js';

/** Every page of the guide. */
const GUIDE = {
  Start: 'tutorial cheat-sheet recipes getting-started no-art coming-from structure',
  Picture: 'scaling drawing animation text views effects shaders pixi',
  World: 'assets maps collision shapes grids time',
  Player: 'input sound ui windows languages saves worlds',
  Tools: 'hot-reload debugging shots testing playtest replays',
  Release: 'shipping platforms performance upgrading architecture',
};

const base = `/${process.env.SITE_BASE ?? ''}/`.replace(/\/+/g, '/');
const page = (path) => ({
  text: /^# (.*)/m.exec(read(path))[1].replaceAll('`', ''),
  link: `/${path}`,
});

const details = readdirSync(join(ROOT, 'docs/reference')).map((file) =>
  page(`docs/reference/${file}`),
);
const manual = [
  ...Object.entries(GUIDE).map(([text, names]) => ({
    text,
    items: names.split(' ').map((name) => page(`docs/${name}.md`)),
  })),
  { text: 'Limits and formats', collapsed: true, items: [...details, page('CHANGELOG.md')] },
];
const games = [
  {
    text: 'Starters',
    items: STARTERS.map(({ name, title }) => ({ text: title, link: `/starters/${name}` })),
  },
  {
    text: 'Examples',
    link: '/examples/',
    items: EXAMPLES.map((name) => ({ text: titleOf(name), link: `/examples/${name}` })),
  },
];
const entries = ['engine', 'browser', 'testing'].map((name) => ({
  text: name,
  link: `/api/${name}`,
}));

export default defineConfig({
  title: 'Pixelfit',
  description: 'A starter for retro 2D browser games, with exact pixels on every screen.',
  base,
  srcDir: 'pages',
  outDir: 'dist',
  head: [['link', { rel: 'icon', href: `${base}icon.png` }]],
  // As GitHub makes them, which the manual's links go by.
  markdown: {
    anchor: {
      slugify: (text) =>
        text
          .toLowerCase()
          .replace(/[^\p{L}\d _-]/gu, '')
          .replaceAll(' ', '-'),
    },
  },
  vite: { build: { chunkSizeWarningLimit: 2000 } },
  themeConfig: {
    nav: [
      { text: 'Manual', link: '/docs/tutorial', activeMatch: '/docs/' },
      { text: 'Examples', link: '/examples/', activeMatch: '/(examples|starters)/' },
      { text: 'Reference', link: '/api/engine', activeMatch: '/api/' },
    ],
    sidebar: { '/examples/': games, '/starters/': games, '/api/': entries, '/': manual },
    outline: [2, 3],
    search: {
      provider: 'local',
      options: {
        miniSearch: {
          // People type whole questions.
          options: {
            processTerm: (term) =>
              /^(a|an|the|how|do|i|my|to|is|at|of|in|on|for|with|and|or)$/i.test(term)
                ? null
                : term.toLowerCase(),
          },
          searchOptions: {
            // The guide comes before the details.
            boostDocument: (id) => (/\/docs\/[^/]*$/.test(id) ? 3 : 1),
            // One wrong letter makes another word of a short one.
            fuzzy: (term) => (term.length > 4 ? 0.2 : false),
          },
        },
      },
    },
  },
});

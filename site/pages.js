// Writes the site's Markdown: the project's own, at the same paths, and a page for each example and starter.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';

export const SITE = import.meta.dirname;
export const ROOT = dirname(SITE);
export const PAGES = join(SITE, 'pages');

export const STARTERS = [
  {
    name: 'last-lantern',
    title: 'Last Lantern',
    words: [],
    about: 'The top-down sample, which a new game starts as.',
  },
  {
    name: 'wind-post',
    title: 'Wind Post',
    words: ['side-view'],
    about: 'The side-view starter: `npm run blank side-view`.',
  },
];

export const EXAMPLES = readdirSync(join(ROOT, 'examples')).flatMap(
  (file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? [],
);

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');
export const titleOf = (name) => name[0].toUpperCase() + name.slice(1).replaceAll('-', ' ');

function write(path, text) {
  mkdirSync(dirname(join(PAGES, path)), { recursive: true });
  writeFileSync(join(PAGES, path), text);
}

/** Copies a page, and whatever it links to. A file that is neither a page nor a picture gets a page that shows it. */
function copy(path) {
  if (existsSync(join(PAGES, path))) return;
  const folder = posix.dirname(path);
  const from = (other) => posix.relative(folder, other);
  write(path, '');
  const linked = (whole, link) => {
    const target = posix.join(folder, link);
    if (link.endsWith('.md')) copy(target);
    else if (/\.(png|gif)$/.test(link)) cpSync(join(ROOT, target), join(PAGES, target));
    else {
      write(
        `${target}.md`,
        `# ${posix.basename(target)}\n\n~~~~${posix.extname(target).slice(1)}\n${read(target)}~~~~\n`,
      );
      return `${whole}.md`;
    }
    return whole;
  };
  const text = read(path)
    .replace(/\]\((?!https?:)([^)#\s]+)(?=[)#])/g, linked)
    .replace(
      /(?<!\[)`examples\/([\w-]+)\.ts`/g,
      (code, name) => `[${code}](${from(`examples/${name}.md`)})`,
    );
  write(path, text);
}

const frame = (kind, url, title) =>
  `<iframe class="${kind}" src="${url}" title="${title}" allow="fullscreen; gamepad"></iframe>\n`;
const WIDE = '---\naside: false\npageClass: wide\n---\n\n';

/** An example's first comment says what it shows. */
const aboutOf = (name) =>
  /^(\/\/.*\n)+/
    .exec(read(`examples/${name}.ts`))[0]
    .replace(/^\/\/ ?/gm, '')
    .replaceAll('\n', ' ')
    .replaceAll('<', '&lt;')
    .trim();

export function writePages() {
  for (const file of readdirSync(join(ROOT, 'docs'), { recursive: true })) {
    if (file.endsWith('.md')) copy(posix.join('docs', file.replaceAll('\\', '/')));
  }
  ['README.md', 'CHANGELOG.md', 'AGENTS.md'].forEach(copy);
  write('index.md', read('site/home.md'));
  cpSync(join(ROOT, 'examples/public/icon.png'), join(PAGES, 'public/icon.png'));
  const list = EXAMPLES.map((name) => `- [${titleOf(name)}](${name}.md): ${aboutOf(name)}\n`);
  write(
    'examples/index.md',
    `# Examples\n\nEach is one short file. Edit it, and play goes on. Types are not checked here.\n\n${list.join('')}`,
  );
  for (const name of EXAMPLES) {
    const game = frame('playground', `../play/index.html?${name}`, titleOf(name));
    write(`examples/${name}.md`, `${WIDE}# ${titleOf(name)}\n\n${aboutOf(name)}\n\n${game}`);
  }
  for (const { name, title, about } of STARTERS) {
    const url = `../games/${name}/index.html`;
    const link = `<a href="${url}" target="_self">Play it in the whole window</a>.`;
    write(
      `starters/${name}.md`,
      `${WIDE}# ${title}\n\n${about} ${link}\n\n${frame('starter', url, title)}`,
    );
  }
}

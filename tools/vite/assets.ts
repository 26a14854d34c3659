/**
 * Serves `virtual:assets` and `virtual:font`: as URLs of packs in the browser, and as the packs
 * themselves under Node. A build ships the packs in place of public/assets.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, relative, resolve, sep } from 'node:path';
import { type Plugin, type ResolvedConfig, type ViteDevServer } from 'vite';
import { messageOf } from '../../src/engine/base/errors.ts';
import { bundledFontPack } from '../assets/fonts/bundled-font.ts';
import { addPackageFonts } from '../assets/fonts/package-fonts.ts';
import { Catalog } from '../assets/catalog.ts';
import { describeBadFiles, type Contents } from '../assets/finish.ts';
import { AssetError } from '../assets/files/source.ts';
import { buildGroups } from '../assets/groups.ts';
import { keyTypes } from '../assets/key-types.ts';
import type { BuiltPack } from '../assets/pack.ts';
import { withoutPrivatePictures } from '../assets/private-pictures.ts';
import { listFiles } from '../assets/files/scan.ts';
import type { GameConfig } from '../config.ts';
import { AssetCache, type Summary } from './asset-cache.ts';
import { rootFrom } from './page.ts';

const ASSETS = '\0virtual:assets';
const FONT = '\0virtual:font';
const DEV_PATH = '@pixelfit/';
const HASHED = /^[\w-]+-[\da-f]{10}\.\w+$/;
/** Files that change within this many milliseconds of each other are imported together. */
const SETTLING_TIME = 20;

type Groups = Map<string, BuiltPack>;

function writeTypes(root: string, types: string): void {
  const file = join(root, existsSync(join(root, 'src')) ? 'src' : '', 'assets.d.ts');
  if (!existsSync(join(root, 'tsconfig.json'))) return;
  if (!existsSync(file) || readFileSync(file, 'utf8') !== types) writeFileSync(file, types);
}

/** It keeps `credits` up to date with the licence texts among the assets, and notes the `lazyFiles` of a build. */
export function assetsPlugin(
  { lazy = [], ignore, include = [], fonts }: GameConfig,
  credits: Contents['credits'],
  lazyFiles: Set<string>,
): Plugin {
  let config: ResolvedConfig;
  let catalog: Catalog;
  let server: ViteDevServer | undefined;
  let font: Groups | undefined;
  let groups: Groups | undefined;
  /** The packs before the last save, whose files a page may still be loading. */
  let earlier: Groups | undefined;
  /** The packs that the game is running on, which it goes back to if it refuses an edit. */
  let kept: Groups | undefined;
  /** Whether the last page to ask got its assets, and so has a game to update. */
  let served = false;
  let warned = new Set<string>();
  /** What a build needs before its first screen. */
  const firstFiles = new Set<string>();
  let lastReport: string | undefined;
  /** Only for `npm start`. Until something changes, its summary stands in for `groups`. */
  let cache: AssetCache | undefined;
  let cached: Summary | undefined;

  function tell({ warnings, sources }: Pick<Summary, 'warnings' | 'sources'>): void {
    for (const warning of warnings) if (!warned.has(warning)) config.logger.warn(warning);
    warned = new Set(warnings);
    server?.watcher.add(
      sources.map(([file]) => file).filter((file) => !file.startsWith(config.root)),
    );
  }

  function entriesFromCache(): Summary['entries'] | undefined {
    cached = groups ? undefined : cache?.summary();
    if (!cached) return undefined;
    tell(cached);
    writeTypes(config.root, cached.types);
    return cached.entries;
  }

  function fileNamed(name: string): Buffer | undefined {
    const known = HASHED.test(name) ? cache?.read(name) : undefined;
    if (known) return known;
    if (cached?.files.includes(name)) groups ??= importAssets();
    const packs = [font, groups, earlier, kept].flatMap((some) => [...(some?.values() ?? [])]);
    const content = packs.find(({ files }) => files.has(name))?.files.get(name)?.(true);
    if (content) cache?.write(name, content);
    return content;
  }

  function importAssets(): Groups {
    const isBuild = config.command === 'build';
    const key = cache?.key();
    const contents = catalog.read();
    addPackageFonts(contents, fonts);
    const found = { warnings: contents.warnings, sources: [...catalog.sources] };
    tell(found);
    const report = describeBadFiles(contents);
    if (report && (isBuild || config.mode === 'check')) {
      throw new AssetError(report);
    }
    if (report && report !== lastReport) config.logger.error(report);
    lastReport = report;
    credits.splice(0, Infinity, ...contents.credits);
    const types = keyTypes(
      contents.files.flatMap(({ assets }) => assets),
      lazy,
    );
    // While a file is bad, its keys stay as they were.
    if (!report) writeTypes(config.root, types);
    const folder = relative(dirname(resolve(config.publicDir)), catalog.folder);
    const files = contents.files.map(({ path, assets }) => ({
      path,
      assets: withoutPrivatePictures(assets, [folder, ...include], isBuild),
    }));
    const built = buildGroups({ ...contents, files, bad: isBuild ? [] : contents.bad }, lazy);
    const entries = [...built].map(([group, { entry }]): [string, string] => [group, entry]);
    const names = [...built.values()].flatMap((pack) => [...pack.files.keys()]);
    if (key && !report) cache!.keep(key, { ...found, types, entries, files: names });
    return built;
  }

  function reimport({ environments, ws }: ViteDevServer): void {
    earlier = groups ?? earlier;
    groups = undefined;
    for (const { moduleGraph } of Object.values(environments)) {
      const module = moduleGraph.getModuleById(ASSETS);
      if (module) moduleGraph.invalidateModule(module);
    }
    try {
      groups = importAssets();
    } catch (error) {
      config.logger.error(messageOf(error));
      // Vite reloads the page if its first update finds an error showing, so spend that one.
      ws.send({ type: 'update', updates: [] });
      return ws.send({ type: 'error', err: { message: messageOf(error), stack: '' } });
    }
    const module = environments.client.moduleGraph.getModuleById(ASSETS);
    if (served && module) environments.client.reloadModule(module);
    else ws.send({ type: 'full-reload' });
  }

  return {
    name: 'pixelfit:assets',
    config: () => ({ build: { copyPublicDir: false } }),
    configResolved(resolved) {
      config = resolved;
      catalog = new Catalog(
        resolve(config.publicDir, 'assets'),
        dirname(resolve(config.publicDir)),
        ignore,
      );
      if (config.command === 'serve' && config.mode === 'development') {
        cache = new AssetCache(config.cacheDir, catalog.folder, { lazy, ignore, include, fonts });
      }
    },
    resolveId: (id) => ([ASSETS, FONT].includes(`\0${id}`) ? `\0${id}` : undefined),
    load(id) {
      if (id !== ASSETS && id !== FONT) return;
      const known =
        id === ASSETS && this.environment.config.consumer === 'client' && entriesFromCache();
      if (known) {
        served = true;
        const urls = known.map(([group, entry]) => [group, config.base + DEV_PATH + entry]);
        return `export default ${JSON.stringify(Object.fromEntries(urls))};`;
      }
      if (id === FONT) font ??= new Map([['', bundledFontPack()]]);
      else {
        served = false;
        groups ??= importAssets();
        served = true;
      }
      const packs = id === FONT ? font! : groups!;
      const entries = [...packs].map(([group, { pack, entry, files }]) => {
        let value = JSON.stringify(config.base + DEV_PATH + entry);
        if (this.environment.config.consumer === 'server') {
          value = `JSON.parse(${JSON.stringify(JSON.stringify(pack))})`;
        } else if (config.command === 'build') {
          for (const [name, make] of files) {
            const file = this.emitFile({
              type: 'asset',
              fileName: `assets/${name}`,
              source: make(false),
            });
            if (!group && (name === entry || extname(name) === '.webp')) firstFiles.add(name);
            if (group) lazyFiles.add(`assets/${name}`);
            if (name === entry) value = `import.meta.ROLLUP_FILE_URL_${file}`;
          }
        }
        return `[${JSON.stringify(group)}]: ${value}`;
      });
      return `export default { ${entries.join(', ')} };`;
    },
    // For the boot script, which downloads them beside the game's own, and not after it.
    transformIndexHtml: (_html, { path }) =>
      [...firstFiles].sort().map((name) => ({
        tag: 'link',
        attrs: { rel: 'pixelfit-first', href: `${rootFrom(path)}assets/${name}` },
        injectTo: 'head',
      })),
    generateBundle() {
      for (const fileName of listFiles(config.publicDir)) {
        if (fileName.startsWith('assets/')) continue;
        this.emitFile({
          type: 'asset',
          fileName,
          source: readFileSync(join(config.publicDir, fileName)),
        });
      }
    },
    configureServer(started) {
      server = started;
      started.middlewares.use(config.base + DEV_PATH, (request, response) => {
        const name = request.url!.slice(1);
        const content = fileNamed(name);
        if (!content) {
          response.writeHead(404).end();
          return;
        }
        response.setHeader(
          'Content-Type',
          extname(name) === '.webp' ? 'image/webp' : 'application/octet-stream',
        );
        response.setHeader('Cache-Control', 'max-age=3600, immutable');
        response.end(content);
      });
      started.ws.on('pixelfit:keep', (url) => {
        const isIt = (some?: Groups): boolean =>
          url === config.base + DEV_PATH + some?.get('')?.entry;
        kept = [groups, earlier].find(isIt) ?? kept;
      });
      let timer: NodeJS.Timeout | undefined;
      started.watcher.on('all', (_event, changed) => {
        const path = resolve(changed);
        const isAsset =
          (path + sep).startsWith(catalog.folder + sep) ||
          catalog.sources.has(path) ||
          cached?.sources.some(([file]) => file === path);
        if (!isAsset) return;
        clearTimeout(timer);
        timer = setTimeout(() => reimport(started), SETTLING_TIME);
      });
    },
  };
}

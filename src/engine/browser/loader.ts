/** Fetches packs and their files, and hands them to the library, the renderer and the speaker. */
import fontAssets from 'virtual:font';
import type { Library } from '../assets/library';
import type { AssetManifest, Pack } from '../assets/pack';
import { messageOf } from '../base/errors';
import type { Textures } from '../render/gpu/textures';
import type { Speaker } from './speaker';
import type { Stage } from './stage';

const TRIES = 3;
const FIRST_RETRY_DELAY = 300;

export interface LoaderParts {
  library: Library;
  textures: Textures;
  speaker: Speaker;
  signal: AbortSignal;
  stage: Stage;
}

/** Pixi's loader would apply a PNG's colour profile, and so alter the palette. */
async function readImage(response: Response): Promise<ImageBitmap> {
  const options = { colorSpaceConversion: 'none', premultiplyAlpha: 'premultiply' } as const;
  return createImageBitmap(await response.blob(), options);
}

/** Howler decodes a data URL itself, with no second request and under any policy. */
async function readDataUrl(response: Response): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return reader.result as string;
}

/** Loads packs. `onProgress` gets the share of files done, below 1 until all is ready. */
async function loadPacks(
  urls: readonly string[],
  parts: LoaderParts,
  onProgress: (share: number) => void,
): Promise<void> {
  const { library, textures, speaker, signal } = parts;
  let total = 1;
  let done = 0;

  async function request<T>(
    url: URL,
    what: string,
    read: (response: Response) => Promise<T>,
  ): Promise<T> {
    for (let tried = 1; ; tried++) {
      let cause = 'the network failed';
      try {
        const response = await fetch(url, { signal, cache: tried > 1 ? 'reload' : 'default' });
        cause = response.ok ? 'the file is damaged' : `the server answered ${response.status}`;
        if (response.ok) return await read(response);
      } catch (error) {
        signal.throwIfAborted();
        cause += ` (${messageOf(error)})`;
      }
      if (tried < TRIES) await new Promise((go) => setTimeout(go, FIRST_RETRY_DELAY * tried));
      else await parts.stage.offerRetry(`Could not load ${what}: ${cause}.\n${url.pathname}`);
    }
  }

  async function counted(work: Promise<unknown>): Promise<void> {
    total++;
    await work;
    done++;
    onProgress(done / total);
  }

  async function addPage(pack: Pack, id: number, base: URL): Promise<void> {
    const { file, normals } = pack.pages[id];
    const keys = Object.keys(pack.sprites).filter((key) => pack.sprites[key].frames[0].page === id);
    const what = keys.length > 0 ? `the images (${keys.slice(0, 8).join(', ')})` : 'a font';
    const image = (name: string): Promise<ImageBitmap> =>
      request(new URL(name, base), what, readImage);
    textures.addPage(id, await image(file), normals ? await image(normals) : undefined);
  }

  async function addSound(key: string, files: string[], base: URL): Promise<void> {
    for (const file of files) {
      const format = file.split('.').pop()!;
      if (speaker.has(key, file)) return;
      if (!speaker.knows(format)) continue;
      const data = await request(new URL(file, base), `the sound "${key}"`, readDataUrl);
      if (await speaker.add(key, file, data, format)) return;
    }
    console.warn(`This browser cannot decode the sound "${key}", so it will be silent.`);
  }

  const bases = urls.map((url) => new URL(url, document.baseURI));
  const packs = await Promise.all(
    bases.map((url) => request(url, 'the list of assets', (file) => file.json() as Promise<Pack>)),
  );
  await Promise.all(
    packs.flatMap((pack, at) => [
      ...Object.keys(pack.pages).map((id) => counted(addPage(pack, Number(id), bases[at]))),
      ...Object.entries(pack.sounds).map(([key, files]) =>
        counted(addSound(key, files, bases[at])),
      ),
    ]),
  );
  for (const pack of packs) library.add(pack);
}

/** Loads a game's first pack, and each lazy folder once it is asked for. */
export class Loader {
  /** Of each lazy folder that has been asked for, up to 1. */
  readonly progress: Record<string, number> = {};
  private readonly loads = new Map<string, Promise<void>>();
  private assets: AssetManifest = {};

  constructor(private readonly parts: LoaderParts) {}

  /** Loads these assets in place of any that were loaded, with the lazy folders that have been asked for. */
  async start(
    assets: AssetManifest,
    onProgress: (share: number) => void = () => {},
  ): Promise<void> {
    await this.settled();
    this.assets = assets;
    this.parts.library.reset(Object.keys(assets));
    this.parts.textures.clear();
    await this.loadGroups(['', ...this.loads.keys()], onProgress);
  }

  load(group: string, onProgress: () => void): Promise<void> {
    const report = (share: number): void => {
      this.progress[group] = share;
      onProgress();
    };
    const loading = this.loads.get(group) ?? this.loadGroups([group], report).then(() => report(1));
    this.loads.set(group, loading);
    return loading;
  }

  /** Resolves when no lazy folder is loading. */
  settled(): Promise<unknown> {
    return Promise.allSettled(this.loads.values());
  }

  private loadGroups(groups: string[], onProgress: (share: number) => void): Promise<void> {
    const urls = groups.flatMap((group) => [fontAssets[group], this.assets[group]]);
    return loadPacks(
      urls.filter((url) => typeof url === 'string'),
      this.parts,
      onProgress,
    );
  }
}

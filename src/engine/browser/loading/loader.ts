/** Fetches packs and their files, and hands them to the library, the renderer and the speaker. */
import fontAssets from 'virtual:font';
import type { Library } from '../../assets/library';
import type { AssetManifest, Pack } from '../../assets/pack';
import { messageOf } from '../../base/errors';
import type { Ask } from '../../core/saves/transfer';
import type { Gpu } from '../../render/gpu/device';
import type { Textures } from '../../render/gpu/textures';
import type { Speaker } from '../speaker';
import { download, isRedeployed } from './download';

export interface LoaderParts {
  library: Library;
  textures: Textures;
  speaker: Speaker;
  signal: AbortSignal;
  ask: Ask;
  gpu: Gpu;
}

/** Resolves to what `read` makes of a file, however often the player has to try again. */
type Request = <T>(url: URL, what: string, read: (file: Blob) => Promise<T>) => Promise<T>;

/** Pixi's loader would apply a PNG's colour profile, and so alter the palette. */
function readImage(file: Blob): Promise<ImageBitmap> {
  const options = { colorSpaceConversion: 'none', premultiplyAlpha: 'premultiply' } as const;
  return createImageBitmap(file, options);
}

/** Howler decodes a data URL itself, with no second request and under any policy. */
async function readDataUrl(file: Blob, format: string): Promise<string> {
  const reader = new FileReader();
  // Not the server's type, which may have a parameter that howler cannot read past.
  reader.readAsDataURL(new Blob([file], { type: `audio/${format}` }));
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return reader.result as string;
}

function createRequest({ ask, signal }: LoaderParts): Request {
  /** Files that fail together share one question. */
  let asking: Promise<void> | undefined;

  async function offerRetry(failure: string): Promise<void> {
    const isStale = await isRedeployed();
    const text = isStale ? 'The game has been updated since this page was opened.' : failure;
    await ask(text, ['Try again']);
    // The files of this build are gone for good.
    if (isStale || (await isRedeployed())) location.reload();
    asking = undefined;
  }

  return async (url, what, read) => {
    for (;;) {
      try {
        return await download(url.href, read, signal);
      } catch (error) {
        signal.throwIfAborted();
        asking ??= offerRetry(`Could not load ${what}: ${messageOf(error)}.\n${url.pathname}`);
        await asking;
      }
    }
  };
}

/** Loads packs. `onProgress` gets the share of files done, below 1 until all is ready. */
async function loadPacks(
  urls: readonly string[],
  parts: LoaderParts,
  request: Request,
  onProgress: (share: number) => void,
): Promise<void> {
  const { library, textures, speaker, gpu } = parts;
  let total = 1;
  let done = 0;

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
    const color = await image(file);
    gpu.checkSize(what, color);
    textures.addPage(id, color, normals ? await image(normals) : undefined);
  }

  async function addSound(key: string, files: string[], base: URL): Promise<void> {
    for (const file of files) {
      const format = file.split('.').pop()!;
      if (speaker.has(key, file)) return;
      if (!speaker.knows(format)) continue;
      const data = await request(new URL(file, base), `the sound "${key}"`, (blob) =>
        readDataUrl(blob, format),
      );
      if (await speaker.add(key, file, data, format)) return;
    }
    console.warn(`This browser cannot decode the sound "${key}", so it will be silent.`);
  }

  const bases = urls.map((url) => new URL(url, document.baseURI));
  const readPack = async (file: Blob): Promise<Pack> => JSON.parse(await file.text());
  const packs = await Promise.all(bases.map((url) => request(url, 'the list of assets', readPack)));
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
  private readonly request: Request;

  constructor(private readonly parts: LoaderParts) {
    this.request = createRequest(parts);
  }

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
      this.request,
      onProgress,
    );
  }
}

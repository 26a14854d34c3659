/** Fetches packs and their files, and hands them to the library, the renderer and the speaker. */
import fontAssets from 'virtual:font';
import type { Library } from '../../assets/library';
import type { AssetManifest, Pack } from '../../assets/pack';
import { packOf } from '../../assets/packing';
import type { Queue } from '../../core/host';
import type { Gpu } from '../../render/gpu/device';
import type { Textures } from '../../render/gpu/textures';
import type { Ask } from '../../saves/transfer';
import type { PageLanguage } from '../language';
import type { Speaker } from '../sound/speaker';
import type { Stage } from '../stage';
import { download } from './download';
import { createFailures, type Failures, type Request } from './failures';

export interface LoaderParts {
  library: Library;
  textures: Textures;
  speaker: Speaker;
  signal: AbortSignal;
  ask: Ask;
  stage: Stage;
  language: PageLanguage;
  queue: Queue;
  gpu: Gpu;
}

type OnProgress = (share: number) => void;

/** Pixi's loader would apply a PNG's colour profile, and so alter the palette. */
function readImage(file: Blob): Promise<ImageBitmap> {
  const options = { colorSpaceConversion: 'none', premultiplyAlpha: 'premultiply' } as const;
  return createImageBitmap(file, options);
}

/** Loads packs. `onProgress` gets the share of files done, below 1 until all is ready. */
async function loadPacks(
  urls: readonly string[],
  parts: LoaderParts,
  failures: Failures,
  request: Request,
  onProgress: OnProgress,
): Promise<void> {
  const { library, textures, speaker, gpu } = parts;
  const { translate } = parts.stage;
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
    const what =
      keys.length > 0
        ? translate('the images ({1})', keys.slice(0, 8).join(', '))
        : translate('a font');
    const image = (name: string): Promise<ImageBitmap> =>
      request(new URL(name, base), what, readImage);
    const color = await image(file);
    gpu.checkSize(what, color);
    textures.addPage(id, color, normals ? await image(normals) : undefined);
  }

  function addSound(key: string, files: Pack['sounds'][string], base: URL): void {
    speaker.add(
      key,
      files.map((file) => ({
        ...file,
        fetch: (stop) => download(new URL(file.name, base).href, (blob) => blob, stop, 'low'),
      })),
      (error) => failures.tellOfSound(key, error),
    );
  }

  const bases = urls.map((url) => new URL(url, document.baseURI));
  const readPack = async (file: Blob): Promise<Pack> => packOf(await file.text());
  const packs = await Promise.all(
    bases.map((url) => request(url, translate('the list of assets'), readPack)),
  );
  await Promise.all(
    packs.flatMap((pack, at) =>
      Object.keys(pack.pages).map((id) => counted(addPage(pack, Number(id), bases[at]))),
    ),
  );
  packs.forEach((pack, at) => {
    library.add(pack);
    for (const [key, files] of Object.entries(pack.sounds)) addSound(key, files, bases[at]);
  });
}

/** Loads a game's first pack, and each lazy folder once it is asked for. */
export class Loader {
  /** The languages' folders that the game has gone on without. */
  failedFolders: readonly string[] = [];
  /** Of each lazy folder that has been asked for, up to 1. */
  private readonly progress: Record<string, number> = {};
  private readonly loads = new Map<string, Promise<void>>();
  private assets: AssetManifest = {};
  private readonly failures: Failures;

  constructor(private readonly parts: LoaderParts) {
    this.failures = createFailures(parts.stage, parts.ask, parts.signal);
  }

  /** Loads these assets in place of any that were loaded, with the lazy folders that have been asked for. */
  async start(assets: AssetManifest, onProgress: OnProgress = () => {}): Promise<void> {
    await this.settled();
    this.assets = assets;
    this.parts.library.reset(Object.keys(assets));
    this.parts.textures.clear();
    await this.loadGroups(['', ...this.loads.keys()], this.failures.insist, onProgress);
  }

  /** Loads the folder of the player's language; or if that fails, of the next best. */
  async loadLanguage(onProgress: OnProgress): Promise<void> {
    const { folder } = this.parts.language.current();
    if (!folder || this.progress[folder] === 1) return;
    await this.load(folder, onProgress);
    await this.loadLanguage(onProgress);
  }

  load(group: string, onProgress?: OnProgress): Promise<void> {
    const loading = this.loads.get(group) ?? this.loadFolder(group, onProgress);
    this.loads.set(group, loading);
    return loading;
  }

  /** Resolves when no lazy folder is loading. */
  settled(): Promise<unknown> {
    return Promise.allSettled(this.loads.values());
  }

  private async loadFolder(group: string, onProgress?: OnProgress): Promise<void> {
    const { language, queue, signal } = this.parts;
    const report = (share: number): void => {
      this.progress[group] = share;
      queue.set({ loaded: { ...this.progress } });
      onProgress?.(share);
    };
    const dispensable = language.dispensableIn(group);
    const once: Request = (url, _, read) => download(url.href, read, signal);
    this.setFailed(this.failedFolders.filter((folder) => folder !== group));
    try {
      await this.loadGroups([group], dispensable ? once : this.failures.insist, report);
      report(1);
    } catch (error) {
      if (!dispensable || signal.aborted) throw error;
      this.loads.delete(group);
      this.setFailed([...this.failedFolders, group]);
      this.failures.tellOfLanguage(dispensable.name, error, () => this.load(group));
    }
  }

  private setFailed(failedFolders: string[]): void {
    this.failedFolders = failedFolders;
    this.parts.queue.set({ failedFolders });
  }

  private async loadGroups(
    groups: string[],
    request: Request,
    onProgress: OnProgress,
  ): Promise<void> {
    const urls = groups
      .flatMap((group) => [fontAssets[group], this.assets[group]])
      .filter((url) => typeof url === 'string');
    await loadPacks(urls, this.parts, this.failures, request, onProgress);
    // Not at once, so that a language's folder and the music that the next scene asks for come first.
    setTimeout(async () => {
      await this.settled();
      setTimeout(() => this.parts.speaker.sounds.fetchAll());
    });
  }
}

/** Fetches packs and their files, and hands them to the library, the renderer and the speaker. */
import fontAssets from 'virtual:font';
import type { Library } from '../../assets/library';
import type { AssetManifest, Pack } from '../../assets/pack';
import { messageOf } from '../../base/errors';
import type { Translate } from '../../core/language';
import type { Ask } from '../../saves/transfer';
import type { Gpu } from '../../render/gpu/device';
import type { Textures } from '../../render/gpu/textures';
import type { Speaker } from '../sound/speaker';
import { download, isRedeployed } from './download';

export interface LoaderParts {
  library: Library;
  textures: Textures;
  speaker: Speaker;
  signal: AbortSignal;
  ask: Ask;
  translate: Translate;
  gpu: Gpu;
}

/** Resolves to what `read` makes of a file, however often the player has to try again. One with its own `stop` they may give up. */
type Request = <T>(
  url: URL,
  what: string,
  read: (file: Blob) => Promise<T>,
  stop?: AbortSignal,
) => Promise<T>;

/** Pixi's loader would apply a PNG's colour profile, and so alter the palette. */
function readImage(file: Blob): Promise<ImageBitmap> {
  const options = { colorSpaceConversion: 'none', premultiplyAlpha: 'premultiply' } as const;
  return createImageBitmap(file, options);
}

function createRequest({ ask, translate, signal }: LoaderParts): Request {
  /** Files that fail together share one question. It resolves to whether to try again. */
  let asking: Promise<boolean> | undefined;
  let goesWithout = false;

  async function offerRetry(failure: string, isOptional: boolean): Promise<boolean> {
    const isStale = await isRedeployed();
    const text = isStale ? 'The game has been updated since this page was opened.' : failure;
    const answers = isOptional ? ['Try again', 'Go on without sound'] : ['Try again'];
    const triesAgain = (await ask(text, answers)) === 0;
    // The files of this build are gone for good.
    if (triesAgain && (isStale || (await isRedeployed()))) location.reload();
    asking = undefined;
    return triesAgain;
  }

  return async (url, what, read, stop = signal) => {
    const isOptional = stop !== signal;
    for (;;) {
      try {
        return await download(url.href, read, stop);
      } catch (error) {
        stop.throwIfAborted();
        if (isOptional && goesWithout) throw error;
        // A status, such as 404, comes after the words.
        const cause = messageOf(error).replace(/^\D+(?=$| \d)/, (words) => translate(words));
        const failure = translate('Could not load {1}: {2}.', what, cause);
        asking ??= offerRetry(`${failure}\n${url.pathname}`, isOptional);
        goesWithout = !(await asking);
        if (isOptional && goesWithout) throw error;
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
  const { library, textures, speaker, gpu, translate } = parts;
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
    const read = async (blob: Blob): Promise<Blob> => blob;
    const what = translate('the sound "{1}"', key);
    speaker.add(
      key,
      files.map((file) => ({
        ...file,
        fetch(isWanted, stop) {
          const url = new URL(file.name, base);
          const blob = isWanted ? request(url, what, read, stop) : download(url.href, read, stop);
          return blob.catch(() => undefined);
        },
      })),
    );
  }

  const bases = urls.map((url) => new URL(url, document.baseURI));
  const readPack = async (file: Blob): Promise<Pack> => JSON.parse(await file.text());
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
  // Not at once, so that the music that the next scene asks for comes first.
  setTimeout(() => speaker.sounds.fetchAll());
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

  /** Loads these assets in place of any that were loaded, with the lazy folders that have been asked for, and `lazy` too. */
  async start(
    assets: AssetManifest,
    onProgress: (share: number) => void = () => {},
    lazy?: string,
  ): Promise<void> {
    await this.settled();
    if (lazy) {
      this.loads.set(lazy, Promise.resolve());
      this.progress[lazy] = 1;
    }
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

/**
 * Downloads sounds behind the game, one at a time, and decodes them. A short one is kept. A long one
 * takes 23 MB a minute, so it is decoded only while it plays; the browser's cache has its file.
 */

/** One of a sound's formats. `fetch` resolves to nothing if the player would rather go without. */
export interface SoundFile {
  name: string;
  fetch(): Promise<Blob | undefined>;
}

interface Sound {
  files: SoundFile[];
  buffer?: AudioBuffer;
  loading?: Promise<void>;
  /** How far it has got. One that is `silent` cannot be had. */
  stage: 'new' | 'fetched' | 'silent';
}

/** In seconds. */
export const SHORT = 10;
/** A file that is too large to be short is not decoded just to see how long it is. */
const SHORT_BYTES = { wav: 2e6, compressed: 4e5 };

export class Sounds {
  private readonly sounds = new Map<string, Sound>();
  private isFetching = false;

  /** `onLoad` is called when a sound has been decoded. */
  constructor(
    private readonly decode: (bytes: ArrayBuffer) => Promise<AudioBuffer>,
    private readonly onLoad: () => void,
  ) {}

  /** Files are named by their content, so the same are not loaded twice. */
  add(key: string, files: SoundFile[]): void {
    const namesOf = (some: SoundFile[] = []): string => some.map(({ name }) => name).join();
    if (namesOf(this.sounds.get(key)?.files) === namesOf(files) && this.sounds.has(key)) return;
    this.sounds.set(key, { files, stage: 'new' });
  }

  /** Nothing until it has been decoded, which this sets going. */
  get(key: string): AudioBuffer | undefined {
    const sound = this.sounds.get(key);
    if (sound && !sound.buffer) this.load(key, sound, true);
    return sound?.buffer;
  }

  /** Frees the long sounds, but for these. */
  keepOnly(keys: (string | null)[]): void {
    for (const [key, sound] of this.sounds) {
      if (sound.buffer && sound.buffer.duration > SHORT && !keys.includes(key)) {
        sound.buffer = undefined;
      }
    }
  }

  /** Fetches all that have not been asked for yet, after any that have. */
  async fetchAll(): Promise<void> {
    if (this.isFetching) return;
    this.isFetching = true;
    for (;;) {
      await Promise.all([...this.sounds.values()].map(({ loading }) => loading));
      const next = [...this.sounds].find(([, { stage }]) => stage === 'new');
      if (!next) break;
      await this.load(...next, false);
    }
    this.isFetching = false;
  }

  clear(): void {
    this.sounds.clear();
  }

  private async load(key: string, sound: Sound, isWanted: boolean): Promise<void> {
    if (sound.loading || sound.stage === 'silent') return;
    sound.loading = this.read(key, sound, isWanted);
    await sound.loading;
    sound.loading = undefined;
    this.onLoad();
  }

  private async read(key: string, sound: Sound, isWanted: boolean): Promise<void> {
    for (const file of sound.files) {
      const blob = await file.fetch();
      if (!blob) break;
      sound.stage = 'fetched';
      const most = SHORT_BYTES[/\.wav$/i.test(file.name) ? 'wav' : 'compressed'];
      if (!isWanted && blob.size > most) return;
      sound.buffer = await this.decode(await blob.arrayBuffer()).catch(() => undefined);
      if (sound.buffer) return;
    }
    sound.stage = 'silent';
    if (this.sounds.has(key)) {
      console.warn(`This browser cannot load or decode the sound "${key}", so it will be silent.`);
    }
  }
}

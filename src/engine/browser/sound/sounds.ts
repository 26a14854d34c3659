/**
 * Downloads sounds behind the game, and decodes them. Those that are wanted have the line to themselves;
 * the rest come one at a time, smallest first. A short one is kept. A long one takes 23 MB a minute, so
 * it is decoded only while it plays; the browser's cache has its file.
 */

/** One of a sound's formats. */
export interface SoundFile {
  name: string;
  bytes: number;
  /** Its own sample rate, if the build could tell. */
  rate?: number;
  fetch(stop: AbortSignal): Promise<Blob>;
}

interface Sound {
  files: SoundFile[];
  /** Called if it is wanted, and cannot be downloaded. */
  onFail(error: unknown): void;
  buffer?: AudioBuffer;
  loading?: { ended: Promise<void>; stopper: AbortController; isWanted: boolean };
  /** How far it has got. One that is `silent` cannot be had, for now or for good. */
  stage: 'new' | 'tried' | 'silent';
}

/** In seconds. */
export const SHORT = 10;
/** A file that is too large to be short is not decoded just to see how long it is. */
const SHORT_BYTES = { wav: 2e6, compressed: 4e5 };

/** In milliseconds: before a sound that failed to download may be asked for again. */
const RETRY_AFTER = 10_000;

export class Sounds {
  private readonly sounds = new Map<string, Sound>();
  private isFetching = false;

  /** `onLoad` is called when a sound has been decoded, or may be asked for again. */
  constructor(
    private readonly decode: (file: Blob, rate?: number) => Promise<AudioBuffer>,
    private readonly onLoad: () => void,
  ) {}

  /** Files are named by their content, so the same are not loaded twice. */
  add(key: string, files: SoundFile[], onFail: Sound['onFail']): void {
    const namesOf = (some: SoundFile[] = []): string => some.map(({ name }) => name).join();
    if (namesOf(this.sounds.get(key)?.files) === namesOf(files) && this.sounds.has(key)) return;
    this.sounds.set(key, { files, onFail, stage: 'new' });
  }

  /** Nothing until it has been decoded, which this sets going. */
  get(key: string): AudioBuffer | undefined {
    const sound = this.sounds.get(key);
    if (!sound || sound.buffer || sound.stage === 'silent') return sound?.buffer;
    if (!sound.loading) this.load(key, sound, true);
    sound.loading!.isWanted = true;
    for (const { loading } of this.sounds.values()) {
      if (!loading?.isWanted) loading?.stopper.abort();
    }
  }

  /** Frees the long sounds, and gives up those that were wanted and have not come, but for these. */
  keepOnly(keys: (string | null)[]): void {
    for (const [key, sound] of this.sounds) {
      if (keys.includes(key)) continue;
      if (sound.loading?.isWanted) sound.loading.stopper.abort();
      if (sound.buffer && sound.buffer.duration > SHORT) sound.buffer = undefined;
    }
  }

  /** Fetches all that have not been asked for yet, after any that have. */
  async fetchAll(): Promise<void> {
    if (this.isFetching) return;
    this.isFetching = true;
    for (;;) {
      const all = [...this.sounds];
      const busy = all.find(([, { loading }]) => loading);
      const [next] = all
        .filter(([, { stage }]) => stage === 'new')
        .sort(([, a], [, b]) => a.files[0]?.bytes - b.files[0]?.bytes);
      if (busy) await busy[1].loading!.ended;
      else if (next) this.load(...next, false);
      else break;
    }
    this.isFetching = false;
  }

  clear(): void {
    for (const { loading } of this.sounds.values()) loading?.stopper.abort();
    this.sounds.clear();
  }

  private load(key: string, sound: Sound, isWanted: boolean): void {
    const stopper = new AbortController();
    const ended = this.read(key, sound, stopper.signal).then(() => {
      sound.loading = undefined;
      this.onLoad();
    });
    sound.loading = { ended, stopper, isWanted };
  }

  private async read(key: string, sound: Sound, stop: AbortSignal): Promise<void> {
    for (const file of sound.files) {
      const blob = await file.fetch(stop).catch((error: Error) => error);
      if (stop.aborted) return;
      sound.stage = 'tried';
      // It may have come to be wanted meanwhile.
      const { isWanted } = sound.loading!;
      if (!(blob instanceof Blob)) return isWanted ? this.rest(sound, blob) : undefined;
      const isLong = file.bytes > SHORT_BYTES[/\.wav$/i.test(file.name) ? 'wav' : 'compressed'];
      if (isLong && !isWanted) return;
      sound.buffer = await this.decode(blob, file.rate).catch(() => undefined);
      if (sound.buffer) return;
    }
    sound.stage = 'silent';
    if (this.sounds.has(key)) {
      console.warn(`This browser cannot decode the sound "${key}", so it will be silent.`);
    }
  }

  /** The game goes on without it, and it comes in once the network is back. */
  private rest(sound: Sound, error: Error): void {
    sound.stage = 'silent';
    sound.onFail(error);
    setTimeout(() => {
      sound.stage = 'tried';
      this.onLoad();
    }, RETRY_AFTER);
  }
}

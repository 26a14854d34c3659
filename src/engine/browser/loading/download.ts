/** Fetches a file whole or says why not, within half a minute of the last byte. */

/** Selects the game's own in a page. */
export const SCRIPTS = 'script[type=module][src]';

const TRIES = 3;
const RETRY_DELAY = 300;
/** How long nothing may arrive, in milliseconds: once, and then once more. */
const PATIENCE = [7000, 14_000];
const STALLED = 'the download stalled';

/** `low` is for what the game does not wait for. */
type Priority = 'auto' | 'low';

/** When a byte of that priority or a higher one last came. On a slow line, one file may wait long for the others. */
export const lastArrival: Record<Priority, number> = { auto: 0, low: 0 };

/** The boot script and the game each have a copy of this module, and meet here. */
const page = globalThis as { pixelfitBegun?: Map<string, Promise<Blob | string>> };

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

/** One try. A failure is returned as its cause, in the player's words. */
async function receive(
  url: string,
  init: RequestInit & { priority: Priority },
  patience: number,
): Promise<Blob | string> {
  const { signal, priority } = init;
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  signal?.addEventListener('abort', stop, { signal: stopper.signal });
  const start = performance.now();
  const watchdog = setInterval(() => {
    if (performance.now() - Math.max(start, lastArrival[priority]) > patience) stop();
  }, 250);
  let cause = navigator.onLine ? 'the server cannot be reached' : 'this device is offline';
  try {
    const response = await fetch(url, { ...init, signal: stopper.signal });
    if (!response.ok) return `the server answered ${response.status}`;
    cause = 'the connection was cut';
    const chunks: BlobPart[] = [];
    const reader = response.body!.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      lastArrival.low = performance.now();
      lastArrival[priority] = lastArrival.low;
    }
    return new Blob(chunks, { type: response.headers.get('Content-Type') ?? '' });
  } catch {
    return stopper.signal.aborted ? STALLED : cause;
  } finally {
    clearInterval(watchdog);
    stop();
  }
}

/** A login page or a site's front page can come with the status 200. No file of a game starts as they do. */
async function faultIn(file: Blob): Promise<string | undefined> {
  if (file.size === 0) return 'the server sent an empty file';
  const isPage = /^\s*</.test(await file.slice(0, 256).text());
  return isPage ? 'a web page came in its place, perhaps to log in to a network' : undefined;
}

/** Files are named by their content, so a cached one is never out of date. */
function firstTry(url: string, priority: Priority, signal?: AbortSignal): Promise<Blob | string> {
  const begun = page.pixelfitBegun?.get(url);
  page.pixelfitBegun?.delete(url);
  return begun ?? receive(url, { cache: 'force-cache', priority, signal }, PATIENCE[0]);
}

/**
 * Makes the first try at each of these, for a `download` to take over. A `<link rel=preload>` would
 * not do: Safari fetches its file again, and one that stalls holds a connection for good.
 */
export function begin(urls: string[]): void {
  page.pixelfitBegun = new Map(urls.map((url) => [url, firstTry(url, 'auto')]));
}

/** Resolves to what `read` makes of the file. After a few tries it rejects, with the cause as its message. */
export async function download<T>(
  url: string,
  read: (file: Blob) => Promise<T> | T,
  signal?: AbortSignal,
  priority: Priority = 'auto',
): Promise<T> {
  let stalls = 0;
  for (let tried = 1; ; tried++) {
    signal?.throwIfAborted();
    // A cache may have kept the wrong answer.
    const file = await (tried > 1
      ? receive(url, { cache: 'reload', priority, signal }, PATIENCE[stalls])
      : firstTry(url, priority, signal));
    signal?.throwIfAborted();
    let cause = typeof file === 'string' ? file : await faultIn(file);
    try {
      if (!cause) return await read(file as Blob);
    } catch {
      cause = 'the file is damaged';
    }
    if (cause === STALLED) stalls++;
    if (tried === TRIES || stalls === PATIENCE.length) throw new Error(cause);
    await sleep(RETRY_DELAY * tried);
  }
}

/** Whether the server now has another build. Each build's scripts are named by their content. */
export async function isRedeployed(): Promise<boolean> {
  const scriptsOf = (from: Document): string[] =>
    [...from.querySelectorAll(SCRIPTS)].map((tag) => tag.getAttribute('src')!);
  const html = await receive(location.href, { cache: 'reload', priority: 'auto' }, 2000);
  if (typeof html === 'string') return false;
  const latest = scriptsOf(new DOMParser().parseFromString(await html.text(), 'text/html'));
  return latest.some((script) => !scriptsOf(document).includes(script));
}

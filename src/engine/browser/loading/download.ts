/** Fetches a file whole or says why not, within half a minute of the last byte. */

/** Selects the game's own in a page. */
export const SCRIPTS = 'script[type=module][src]';

const TRIES = 3;
const RETRY_DELAY = 300;
/** How long nothing may arrive, in milliseconds: once, and then once more. */
const PATIENCE = [7000, 14_000];
const STALLED = 'the download stalled';

/** Of any download. On a slow line, one file may wait long for the others. */
let lastArrival = 0;

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

/** One try. A failure is returned as its cause, in the player's words. */
async function receive(url: string, init: RequestInit, patience: number): Promise<Blob | string> {
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  init.signal?.addEventListener('abort', stop, { signal: stopper.signal });
  const start = performance.now();
  const watchdog = setInterval(() => {
    if (performance.now() - Math.max(start, lastArrival) > patience) stop();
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
      lastArrival = performance.now();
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

/** Resolves to what `read` makes of the file. After a few tries it rejects, with the cause as its message. */
export async function download<T>(
  url: string,
  read: (file: Blob) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  let stalls = 0;
  for (let tried = 1; ; tried++) {
    signal?.throwIfAborted();
    // A cache may have kept the wrong answer.
    const cache = tried > 1 ? 'reload' : 'default';
    const file = await receive(url, { signal, cache }, PATIENCE[stalls]);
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
  const scriptsOf = (page: Document): string[] =>
    [...page.querySelectorAll(SCRIPTS)].map((tag) => tag.getAttribute('src')!);
  const page = await receive(location.href, { cache: 'reload' }, 2000);
  if (typeof page === 'string') return false;
  const latest = scriptsOf(new DOMParser().parseFromString(await page.text(), 'text/html'));
  return latest.some((script) => !scriptsOf(document).includes(script));
}

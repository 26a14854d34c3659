/**
 * Watches the game's script arrive, which the game cannot do for itself. tools/vite/boot.ts builds
 * this as a small script of its own, since a strict security policy forbids inline ones.
 *
 * A browser says nothing of a script until it has come or failed, and to fetch it again would halve
 * a slow line. So this looks into it only once it has failed, or where that costs nothing.
 */
import { addButton, addElement, LOADING_ID, TEXT_STYLE } from '../stage';
import { begin, download, isRedeployed, lastArrival, SCRIPTS, sleep } from './download';

// In milliseconds: before looking into it, for a script to start once it has come, between reloads,
// and with no sign of life before the player is told.
const PATIENCE = 2000;
const STARTING_TIME = 2000;
const RELOAD_GAP = 60_000;
const LONGEST_SILENCE = 25_000;

const OWN_URL = (document.currentScript as HTMLScriptElement).src;

/** The first line of the game's script sets this. */
const hasArrived = (): boolean => 'pixelfitHasArrived' in window;

function urlsOf(selector: string): string[] {
  const tags = [...document.querySelectorAll<HTMLScriptElement & HTMLLinkElement>(selector)];
  return tags.map((tag) => tag.src ?? tag.href);
}

/** A browser may never ask again for a module that has failed, so only a reload is sure to start it. */
function reloadOnce(): boolean {
  if (Date.now() - (history.state?.reloadedAt ?? 0) < RELOAD_GAP) return false;
  history.replaceState({ ...history.state, reloadedAt: Date.now() }, '');
  location.reload();
  return true;
}

let hasFailed = false;

function showFailure(text: string): void {
  hasFailed = true;
  document.getElementById(LOADING_ID)?.remove();
  const message = addElement(
    document.body,
    'div',
    `position:fixed;inset:0;display:grid;place-content:center;gap:1em;padding:1.5em;${TEXT_STYLE}`,
  );
  // The game removes it, if it arrives after all.
  message.id = LOADING_ID;
  message.role = 'alert';
  addElement(message, 'div', 'max-width:70ch').textContent = text;
  const button = addButton(message, 'Try again', () => {
    // Stalled downloads may hold every connection that the browser allows.
    stop();
    location.reload();
  });
  if (window === top && document.activeElement === document.body) button.focus();
}

const showCause = (cause: unknown): void =>
  showFailure(`Could not load the game's script: ${cause}.`);

/** Chromium lets a fetch read along with a download that is going into its cache, as this script has. */
async function canReadAlong(): Promise<boolean> {
  if (!navigator.vendor.startsWith('Google')) return false;
  return fetch(OWN_URL, { cache: 'only-if-cached', mode: 'same-origin' }).then(
    ({ ok }) => ok,
    () => false,
  );
}

/** Resolves to why the scripts cannot be had, or to nothing if they can. */
async function findFault(): Promise<string | undefined> {
  const urls = urlsOf(`${SCRIPTS}, link[rel=modulepreload]`);
  // The script may still come, and then needs the line for its assets.
  const needless = new AbortController();
  const timer = setInterval(() => hasArrived() && needless.abort(), 100);
  try {
    const types = await Promise.all(
      urls.map((url) => download(url, ({ type }) => type, needless.signal)),
    );
    const wrong = types.find((type) => !/script/.test(type));
    return wrong === undefined ? undefined : `the server sends it as "${wrong}"`;
  } catch (error) {
    return (error as Error).message;
  } finally {
    clearInterval(timer);
  }
}

/** Resolves to the error with which a script has failed, if it does. A module never runs twice. */
function findError(): Promise<unknown> {
  const imports = urlsOf(SCRIPTS).map((url) => import(/* @vite-ignore */ url));
  return Promise.all(imports).then(
    () => undefined,
    (error) => error,
  );
}

async function watchScripts(): Promise<void> {
  await sleep(PATIENCE);
  if (hasArrived() || !(await canReadAlong())) await findError();
  const fault = hasArrived() ? undefined : await findFault();
  const error = fault ? undefined : await Promise.race([findError(), sleep(STARTING_TIME)]);
  const mayWork = !hasArrived() && (!fault || (await isRedeployed()));
  if (hasArrived()) {
    const thrown = await findError();
    // Once the game has its stage, it shows its own errors.
    if (thrown && document.getElementById(LOADING_ID)) {
      showFailure(`The game cannot start. ${thrown}`);
    }
  } else if (!(mayWork && reloadOnce())) showCause(fault ?? error ?? 'it does not start');
}

/** Whatever else is known or not, the player is never left for long with nothing to press. */
async function watchSilence(): Promise<void> {
  const noteArrival = (): void => {
    lastArrival.auto = performance.now();
  };
  noteArrival();
  document.addEventListener('load', noteArrival, true);
  const { style } = document.getElementById('pixelfit-retry') ?? {};
  style?.setProperty('display', 'none');
  while (performance.now() - lastArrival.auto < LONGEST_SILENCE) await sleep(500);
  // The page's own style sheets keep it blank until they come. One that a script adds does not.
  for (const link of document.querySelectorAll<HTMLLinkElement>('link[rel=stylesheet]')) {
    if (!link.sheet) link.replaceWith(link.cloneNode());
  }
  // The game's own code may be waiting for something before it starts.
  if (hasArrived()) style?.removeProperty('display');
  else if (!hasFailed) showCause('the download stalled, or is very slow');
}

function watch(): void {
  // The page has this script twice.
  if ('pixelfitIsWatched' in window) return;
  Object.assign(window, { pixelfitIsWatched: true });
  if (!hasArrived()) begin(urlsOf('link[rel=pixelfit-first]'));
  watchScripts();
  watchSilence();
}

if (document.readyState !== 'loading') watch();
else document.addEventListener('readystatechange', watch, { once: true });

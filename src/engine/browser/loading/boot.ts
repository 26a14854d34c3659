/**
 * Watches the game's script arrive, which the game cannot do for itself. tools/vite/boot.ts builds
 * this as a small script of its own, since a strict security policy forbids inline ones.
 */
import { addButton, addElement, LOADING_ID, TEXT_STYLE } from '../stage';
import { download, isRedeployed, sleep } from './download';

// In milliseconds: before looking into it, for a script to start once it has come, and between reloads.
const PATIENCE = 3000;
const STARTING_TIME = 2000;
const RELOAD_GAP = 60_000;

/** The first line of the game's script sets this. */
const hasArrived = (): boolean => 'pixelfitHasArrived' in window;

/** A browser never asks again for a module that has failed, so only a reload starts it. */
function reloadOnce(): boolean {
  if (Date.now() - (history.state?.reloadedAt ?? 0) < RELOAD_GAP) return false;
  history.replaceState({ ...history.state, reloadedAt: Date.now() }, '');
  location.reload();
  return true;
}

function showFailure(text: string): void {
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
  const button = addButton(message, 'Try again', () => location.reload());
  if (window === top && document.activeElement === document.body) button.focus();
}

/** Resolves to why the scripts cannot be had, or to nothing if they can. */
async function findFault(): Promise<string | undefined> {
  const tags = document.querySelectorAll('script[type=module][src], link[rel=modulepreload]');
  const urls = [...tags].map((tag) => tag.getAttribute('src') ?? tag.getAttribute('href')!);
  // On a slow line the script may still come, and then needs the line for its assets.
  const needless = new AbortController();
  const timer = setInterval(() => hasArrived() && needless.abort(), 100);
  try {
    const types = await Promise.all(
      urls.map((url) => download(url, async ({ type }) => type, needless.signal)),
    );
    const wrong = types.find((type) => !/script/.test(type));
    return wrong === undefined ? undefined : `the server sends it as "${wrong}"`;
  } catch (error) {
    return (error as Error).message;
  } finally {
    clearInterval(timer);
  }
}

async function watch(): Promise<void> {
  let complaint = '';
  addEventListener('error', ({ message }) => {
    complaint = message;
  });
  await sleep(PATIENCE);
  const fault = hasArrived() ? undefined : await findFault();
  if (!fault) await sleep(STARTING_TIME);
  const mayWork = !hasArrived() && (!fault || (await isRedeployed()));
  if (hasArrived()) {
    const isStuck = complaint && document.getElementById(LOADING_ID);
    if (isStuck) showFailure(`The game cannot start. ${complaint}`);
  } else if (!(mayWork && reloadOnce())) {
    showFailure(
      `Could not load the game's script: ${fault ?? (complaint || 'it does not start')}.`,
    );
  }
}

watch();

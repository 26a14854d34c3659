/**
 * Watches the game's script arrive, which the game cannot do for itself. tools/vite/boot.ts builds
 * this as a small script of its own, since a strict security policy forbids inline ones.
 */
import { addButton, addElement, LOADING_ID, TEXT_STYLE } from '../stage';
import { download, isRedeployed, SCRIPTS, sleep } from './download';

// In milliseconds: before looking into it, for a script to start once it has come, and between reloads.
const PATIENCE = 3000;
const STARTING_TIME = 2000;
const RELOAD_GAP = 60_000;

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
  const urls = urlsOf(`${SCRIPTS}, link[rel=modulepreload]`);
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

/** Resolves to the error with which a script has failed, if it has. A module never runs twice. */
function findError(): Promise<unknown> {
  const imports = urlsOf(SCRIPTS).map((url) => import(/* @vite-ignore */ url));
  return Promise.race([Promise.all(imports), sleep(STARTING_TIME)]).then(
    () => undefined,
    (error) => error,
  );
}

async function watch(): Promise<void> {
  await sleep(PATIENCE);
  const fault = hasArrived() ? undefined : await findFault();
  const error = fault ? undefined : await findError();
  const mayWork = !hasArrived() && (!fault || (await isRedeployed()));
  if (hasArrived()) {
    // Once the game has its stage, it shows its own errors.
    if (error && document.getElementById(LOADING_ID)) {
      showFailure(`The game cannot start. ${error}`);
    }
  } else if (!(mayWork && reloadOnce())) {
    showFailure(`Could not load the game's script: ${fault ?? error ?? 'it does not start'}.`);
  }
}

watch();

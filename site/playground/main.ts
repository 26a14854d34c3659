/** Runs the example that the address names, beside its code. An edit goes to the dev server's own reload. */
import { javascript } from '@codemirror/lang-javascript';
import { setDiagnostics } from '@codemirror/lint';
import { oneDark } from '@codemirror/theme-one-dark';
import { basicSetup, EditorView } from 'codemirror';
import assets from 'virtual:assets';
import type { Definition, SceneFunction } from '../../src/engine';
import { messageOf } from '../../src/engine/base/errors';
import type { Game } from '../../src/engine/browser';
import { checkDefinition } from '../../src/engine/core/definition';
import { beginEdit, startDevGame } from '../../src/engine/dev';
import { lineOf, runExample } from './compile';

/** An example is a game's definition, and perhaps some HTML controls under it. */
interface Example {
  default?: Omit<Definition, 'id'>;
  addControls?(game: Game, panel: HTMLElement): void;
}

/** In milliseconds: how long typing must rest. */
const REST = 150;

const sources = import.meta.glob<string>(['../../examples/*.ts', '!**/*.d.ts'], {
  query: '?raw',
  import: 'default',
});
// The address only chooses among our own files. No code ever comes from it.
const pathOf = (name: string): string => `../../examples/${name}.ts`;
const name = Object.hasOwn(sources, pathOf(location.search.slice(1)))
  ? location.search.slice(1)
  : 'platformer';
const original = await sources[pathOf(name)]();
const element = (selector: string): HTMLElement => document.querySelector(selector)!;

let timer: number | undefined;
let edits: Promise<unknown> = Promise.resolve();
const DRAFT = `pixelfit-draft-${name}`;
/** What was typed before the page was reloaded. It is never run unasked, since it may be what hung the page. */
const draft = sessionStorage.getItem(DRAFT) ?? original;

const editor = new EditorView({
  doc: original,
  parent: element('#editor'),
  extensions: [
    basicSetup,
    oneDark,
    javascript({ typescript: true }),
    EditorView.contentAttributes.of({ 'aria-label': 'The code' }),
    EditorView.updateListener.of(({ docChanged }) => {
      if (!docChanged) return;
      clearTimeout(timer);
      timer = window.setTimeout(takeEdit, REST);
    }),
  ],
});

function tell(text: string, isFault = false, line?: number): void {
  const { doc } = editor.state;
  const { from, to } = doc.line(Math.min(line ?? 1, doc.lines));
  Object.assign(element('output'), {
    textContent: line ? `Line ${line}: ${text}` : text,
    className: isFault ? 'fault' : '',
  });
  editor.dispatch(
    setDiagnostics(editor.state, line ? [{ from, to, severity: 'error', message: text }] : []),
  );
}

const showFault = (error: unknown): void =>
  tell(
    `${messageOf(error).replace(/( \(\d+:\d+\)|\.)$/, '')}. Mend it to go on.`,
    true,
    lineOf(error),
  );

/** Each scene also leaves its `ctx` and `state` on `window`, for the console. */
const watched =
  (start: SceneFunction): SceneFunction =>
  (ctx, params) => {
    const scene = start(ctx, params);
    Object.assign(window, { ctx, state: scene?.state });
    return scene;
  };

async function play(source: string): Promise<{ game: Game; example: Example }> {
  const example: Example = await runExample(source);
  const defaults = { id: `pixelfit-example-${name}`, assets, seed: 1, background: 0x1f1b3a };
  const definition = { ...defaults, ...example.default } as Definition;
  checkDefinition(definition);
  const scenes = Object.entries(definition.scenes).map(([key, start]) => [key, watched(start)]);
  tell(
    source === original ? 'Edit the code, and play goes on.' : 'Click the game, and play goes on.',
  );
  beginEdit();
  const game = await startDevGame(
    { ...definition, scenes: Object.fromEntries(scenes) },
    { parent: element('#game') },
  );
  return { game, example };
}

function takeEdit(): void {
  const source = editor.state.doc.toString();
  sessionStorage.setItem(DRAFT, source);
  edits = edits.then(() => play(source)).catch(showFault);
}

// A game that stops reports its error.
addEventListener('error', ({ error }) => error && showFault(error));
// The game has the focus, but the search is the page's.
addEventListener('keydown', (event) => {
  const isSearch = event.key === 'k' && (event.ctrlKey || event.metaKey);
  if (!isSearch || event.defaultPrevented || parent === window) return;
  event.preventDefault();
  parent.dispatchEvent(new KeyboardEvent('keydown', event));
});
element('#restore').hidden = draft === original;
element('#restore').onclick = () => {
  editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: draft } });
  element('#restore').hidden = true;
};
element('#reset').onclick = () => location.reload();

edits = play(original).then(({ game, example }) => {
  example.addControls?.(game, element('#controls'));
  // For the browser's console.
  Object.assign(window, { game, editor });
}, showFault);

// src/engine/words.ts is all that a translator sees, so it must have every text that a player may.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { labelOf } from '../../src/engine/input/bindings.ts';
import { CONTROLS, isControl } from '../../src/engine/input/controls.ts';
import { WORDS } from '../../src/engine/words.ts';
import { ENGINE_WORDS } from '../../src/game/words/engine-ja.ts';
import { listFiles } from '../../tools/assets/files/scan.ts';

const ENGINE = join(import.meta.dirname, '../../src/engine');
/** What speaks to players, but for the script that runs before any language is known, and a crash's file. */
const SPEAKERS =
  /^(browser\/(?!loading\/boot|crash-log)|kit\/(screens|ui|words)\/|saves\/|input\/input)/;
/** Calls whose texts are for the game's maker, or for the browser. */
const UNSEEN =
  /^(check\w*|declareClass|unknownName|console\.\w+|fault|.*\.(get|matches|startsWith)|matchMedia|wantsModifier|addStick)$/;
/** Where an error's message is shown to the player, as that of a file which they picked. */
const SHOWS_ERRORS = /^(browser\/files|saves\/(record|transfer))/;

function isUnseen(node, file) {
  const callee = node.expression?.getText() ?? '';
  if (ts.isNewExpression(node) && callee === 'Error') return !SHOWS_ERRORS.test(file);
  const isCompared = ts.isBinaryExpression(node) && /==/.test(node.operatorToken.getText());
  return isCompared || ts.isTypeNode(node) || (ts.isCallExpression(node) && UNSEEN.test(callee));
}

/** Each string that starts as a label or a sentence does, with `{1}` and so on for what is filled in. */
function textsIn(node, file) {
  if (isUnseen(node, file)) return [];
  let text = ts.isStringLiteralLike(node) ? node.text : '';
  if (ts.isTemplateExpression(node)) {
    const spans = node.templateSpans.map(({ literal }, at) => `{${at + 1}}${literal.text}`);
    text = node.head.text + spans.join('');
  }
  const isText = /^(OK$|[A-Z][a-z]+(…?$|[ ,'])|A [a-z]|(the|a|this) [a-z])/.test(text);
  const inner = node.getChildren().flatMap((child) => textsIn(child, file));
  return isText && !isControl(text) ? [text, ...inner] : inner;
}

const sources = listFiles(ENGINE)
  .filter((file) => file.endsWith('.ts') && file !== 'words.ts')
  .map((file) => [file, readFileSync(join(ENGINE, file), 'utf8')]);
const labels = CONTROLS.map((control) => labelOf(control, {}))
  .filter((label) => /[a-z]/.test(label))
  .map((label) => label.replace(/\d+/, '{1}'));

test("every text that the engine shows, and every control's name, is listed", () => {
  const texts = sources
    .filter(([file]) => SPEAKERS.test(file))
    .flatMap(([file, code]) => textsIn(ts.createSourceFile(file, code, 99, true), file));
  expect(texts).toEqual(expect.arrayContaining(['Paused', 'the download stalled', 'Reload']));
  // A text may be put together from parts.
  const isListed = (text) =>
    WORDS.includes(text) || WORDS.some((word) => isSentenceOf(word, text.replace(/\s+\{1\}$/, '')));
  const isSentenceOf = (word, part) =>
    word === part || (part.endsWith('.') && (word.startsWith(part) || word.endsWith(part)));
  expect([...texts, ...labels].filter((text) => !isListed(text))).toEqual([]);
});

test('nothing is listed that the engine no longer says', () => {
  const code = sources.map(([, text]) => text).join();
  const isSaid = (word) => word.split(/\{\d\}|(?<=\.) /).every((part) => code.includes(part));
  expect(WORDS.filter((word) => !isSaid(word) && !labels.includes(word))).toEqual([]);
});

test("the sample's Japanese has each of the engine's texts, with its blanks, and no other", () => {
  expect(Object.keys(ENGINE_WORDS).sort()).toEqual([...new Set(WORDS)].sort());
  const blanksOf = (text) => String(text.match(/\{\d\}/g)?.sort());
  expect(WORDS.filter((word) => blanksOf(word) !== blanksOf(ENGINE_WORDS[word]))).toEqual([]);
});

import { expect, test } from 'vitest';
import { headless, replay } from '../../src/engine/testing';
import { importFolder } from '../support/assets.ts';

const define = (languages, more) => ({
  id: 'languages',
  languages,
  scenes: { play: (ctx) => ({ state: { ctx }, draw() {} }) },
  ...more,
});
const named = (codes) => Object.fromEntries(codes.map((name) => [name, { name }]));

function codesOf(game) {
  game.step();
  const { code, chosen } = game.state.ctx.language;
  return [code, chosen];
}

test.each([
  ['zh-TW', 'zh-Hans zh-Hant', 'zh-Hant'],
  ['zh-HK', 'zh-CN zh-TW', 'zh-TW'],
  ['zh-MO', 'zh zh_TW', 'zh_TW'],
  ['zh-Hant-TW', 'zh-CN zh-HK zh-TW', 'zh-TW'],
  ['zh-Hant-HK', 'zh-Hans zh-Hant', 'zh-Hant'],
  ['zh-Hans-HK', 'zh-HK zh-CN', 'zh-CN'],
  ['zh', 'zh-TW zh-CN', 'zh-CN'],
  ['zh-SG', 'zh-Hant zh-Hans', 'zh-Hans'],
  ['zh-TW', 'zh-CN', 'zh-CN'],
  ['nb-NO', 'no', 'no'],
  ['no', 'nb', 'nb'],
  ['no', 'nn nb', 'nb'],
  ['nn-NO', 'nb nn', 'nn'],
  ['es-MX', 'es es-419', 'es-419'],
  ['es-AR', 'es-ES es-MX es-419', 'es-419'],
  ['es-419', 'es-ES es-MX', 'es-MX'],
  ['es-US', 'es-ES es-419', 'es-419'],
  ['es', 'es-419 es-ES', 'es-ES'],
  ['es-ES', 'es-419 es', 'es'],
  ['pt-BR', 'pt_PT pt_BR', 'pt_BR'],
  ['pt', 'pt-PT pt-BR', 'pt-BR'],
  ['pt-AO', 'pt-BR pt-PT', 'pt-PT'],
  ['pt-PT', 'pt-BR pt', 'pt'],
  ['en-AU', 'en-US en-GB', 'en-GB'],
  ['fr-BE', 'fr-CA fr-FR', 'fr-FR'],
  ['sr-Latn-RS', 'sr sr-Latn', 'sr-Latn'],
  ['de-AT', 'de-CH de', 'de'],
  ['DE-ch', 'de de-CH', 'de-CH'],
  ['fil-PH', 'tl', 'tl'],
  ['iw', 'he', 'he'],
  ['ko fi-FI de', 'de fi', 'fi'],
  ['fil constructor', 'fi', 'first'],
])('a browser that asks for %s, of a game with %s, gets %s', async (locales, codes, best) => {
  const others = codes.split(' ');
  for (const order of [others, others.toReversed()]) {
    const game = await headless(define(named(['first', ...order])));
    game.set({ locales: locales.split(' ') });
    expect(codesOf(game)).toEqual([best, best]);
  }
});

test('a replay plays in the language that it was recorded in', async () => {
  function play(ctx) {
    const state = { code: '' };
    return { state, update: () => (state.code = ctx.language.code), draw() {} };
  }
  const definition = define(named(['en', 'zh-CN', 'zh-TW']), { scenes: { play } });
  const game = await headless(definition);
  game.set({ locales: ['zh-HK'] });
  game.step(3);
  expect((await replay(definition, game.recording())).state).toEqual({ code: 'zh-TW' });
});

test('a player keeps the language that they had while another loads, and if it fails', async () => {
  const { pack } = await importFolder({});
  const languages = { ...named(['en', 'de']), ja: { name: 'ja', folder: 'japanese' } };
  const definition = define(languages, { assets: { '': pack, japanese: pack } });
  const storage = new Map();
  const game = await headless(definition, storage);
  const { language } = game.state.ctx;
  language.set('de');
  language.set('ja');
  expect([language.code, language.chosen]).toEqual(['de', 'ja']);

  const again = await headless(definition, storage);
  again.set({ failedFolders: ['japanese'] });
  expect(codesOf(again)).toEqual(['de', 'de']);
  again.set({ failedFolders: [] });
  codesOf(again);
  expect(codesOf(again)).toEqual(['ja', 'ja']);
});

test('a text with a number in it is found under its general form', async () => {
  const words = { 'Numpad {1}': 'Ziffer {1}', 'Numpad 0': 'Null' };
  const { word } = (await headless(define({ de: { name: 'Deutsch', words } }))).state.ctx.language;
  expect(['Numpad 7', 'Numpad 0', 'F1'].map((text) => word(text))).toEqual([
    'Ziffer 7',
    'Null',
    'F1',
  ]);
});

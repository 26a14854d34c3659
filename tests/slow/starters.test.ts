// Each starter as it is built, with its saves imported and restored in mid-play.
import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { encodeFile } from '../../src/engine/saves/record';
import { productionBuild } from '../support/site.ts';
import { tempFolder } from '../support/temp.ts';
import { NATIVE, open, settle, siteUrl } from '../browser/support/browser.ts';
import { started } from '../browser/support/dev-server.ts';
import { PROJECT } from '../browser/support/hosted-game.ts';
import { heard, PLAYERS, run } from '../browser/support/players.ts';

const bag = { shell: 12, feather: 0, key: 0 };

test.each([
  {
    starter: [],
    begin: ({ choose }) => choose('Play'),
    saves: [{ best: [600] }, { best: [600, 1200] }],
    lines: ['1/3 0:10', '2/3 0:10 0:20'],
    row: 'Level',
    titles: ['Level 2', 'Level 3'],
  },
  {
    starter: ['side-view'],
    begin: ({ choose }) => choose('Continue'),
    saves: [{ name: 'Ada' }, { name: 'Bo', bag }],
    lines: ['Ada, 0 shells', 'Bo, 12 shells'],
    row: 'Continue',
    titles: ['Continue: Ada', 'Continue: Bo'],
  },
])('from the pause menu, an import and a restore start the game afresh: $starter', async (game) => {
  const root = join(tempFolder(), 'starter');
  execFileSync(process.execPath, [join(PROJECT, 'tools/create/index.js'), root, ...game.starter]);
  symlinkSync(join(PROJECT, 'node_modules'), join(root, 'node_modules'), 'junction');
  const site = `starter${game.starter}`;
  await productionBuild({ root, build: { outDir: join(inject('sites'), site) } });
  const { id } = (await import(join(root, 'src/game/config.ts'))).config;
  const page = await open({ url: siteUrl(site), screen: NATIVE });
  await started(page);
  await run(page, 2);
  const player = PLAYERS.keyboard(page);

  async function importSave(data) {
    const chooser = page.waitForEvent('filechooser');
    await settle(page);
    await player.choose('Import');
    const saves = [{ name: 'progress', version: 1, serial: 1, json: JSON.stringify(data) }];
    const buffer = Buffer.from(encodeFile(id, { saves, copies: [] }));
    await (await chooser).setFiles({ name: 'saves.json', mimeType: 'text/plain', buffer });
  }
  async function pauseInPlay() {
    await game.begin(player);
    await page.evaluate(() => runFrames(12, 12));
    await player.press('pause');
    expect(await heard(page)).toMatch(/^Paused/);
    await player.choose('Options');
  }
  async function titleAfter(answer) {
    await page.getByRole('button', { name: answer }).click();
    await run(page, 3);
    await player.reach(game.row);
    return heard(page);
  }

  await player.choose('Options');
  await importSave(game.saves[0]);
  expect(await titleAfter('Import')).toContain(game.titles[0]);
  await pauseInPlay();
  await importSave(game.saves[1]);
  await page.getByText(`Now: ${game.lines[0]}\nIn the file: ${game.lines[1]}`).waitFor();
  expect(await titleAfter('Import')).toContain(game.titles[1]);
  await pauseInPlay();
  await player.choose('Restore');
  expect(await titleAfter(game.lines[0])).toContain(game.titles[0]);
  expect(page.problems).toEqual([]);
});

test.each([[[]], [['side-view']]])(
  'the starter %j builds for each portal as it comes, and on Poki has no bars',
  async (words) => {
    const root = join(tempFolder(), 'starter');
    execFileSync(process.execPath, [join(PROJECT, 'tools/create/index.js'), root, ...words]);
    symlinkSync(join(PROJECT, 'node_modules'), join(root, 'node_modules'), 'junction');
    const site = `host-portal${words}`;
    for (const mode of ['crazygames', 'youtube', 'poki']) {
      await productionBuild({
        root,
        mode,
        build: { outDir: join(inject('sites'), site), emptyOutDir: true },
      });
    }
    expect(readdirSync(join(root, 'release'))).toHaveLength(3);
    const page = await open({ url: null, screen: [1031, 580, 1] });
    await page.route(
      ({ hostname }) => hostname !== '127.0.0.1',
      (route) => route.abort(),
    );
    await page.goto(siteUrl(site));
    await started(page);
    await run(page, 2);
    expect(await page.evaluate('game.viewport.picture')).toEqual({
      x: 0,
      y: 0,
      width: 1031,
      height: 580,
    });
  },
);

/** What the player does with whole saves: importing a file, and going back to a copy. */
import { messageOf } from '../base/errors';
import type { Translate } from '../core/language';
import { REASONS } from './notices';
import { decodeFile, headsOf, type SaveRecord } from './record';
import type { ImportResult } from '../core/saves';
import { isSetting, type SaveStore } from './store';

/** Puts a question to the player. Resolves to the index of the answer; the first is to do nothing. */
export type Ask = (question: string, answers: string[]) => Promise<number>;

/** Changes nothing unless the whole file is sound, and the player agrees to what it replaces. */
export async function importSaves(
  store: SaveStore,
  id: string,
  text: Promise<string>,
  ask: Ask,
): Promise<ImportResult> {
  try {
    const { saves, copies } = decodeFile(id, await text);
    const winners: SaveRecord[] = [];
    for (const slot of new Set(saves.map(({ name }) => name))) {
      const heads = headsOf(saves.filter(({ name }) => name === slot));
      const [newest, ...overtaken] = heads.sort((a, b) => b.serial - a.serial);
      if (!store.canRead(newest)) {
        throw new Error('This save file is from a newer version of the game.');
      }
      winners.push(newest);
      for (const save of overtaken) copies.push({ ...save, reason: 'version' });
    }
    if (winners.length === 0) throw new Error('This save file holds no saves.');

    store.refresh();
    const replacesProgress = winners.some(
      (save) => !isSetting(save.name) && store.displacedBy(save).length > 0,
    );
    const question =
      'This file has other progress than you have now. If you import it, yours is kept as a copy.';
    if (replacesProgress && (await ask(question, ['Cancel', 'Import'])) === 0) {
      return { ok: false, message: 'Nothing was imported.' };
    }
    for (const copy of copies) store.storage.setAside(copy);
    store.replace(winners, 'import');
    return { ok: true, message: 'Saves imported.' };
  } catch (error) {
    return { ok: false, message: messageOf(error) };
  }
}

/** The saves that would change something, newest first. Those set aside together stay together. */
function restorable(store: SaveStore): SaveRecord[][] {
  store.refresh();
  // A migration that ran without an error can still have been wrong.
  const oldVersions = store.storage
    .oldVersions()
    .map((save): SaveRecord => ({ ...save, reason: 'update' }));
  const groups = new Map<unknown, SaveRecord[]>();
  for (const copy of [...store.storage.copies().reverse(), ...oldVersions]) {
    if (!store.canRead(copy) || store.isCurrent(copy)) continue;
    const moment = copy.time === undefined ? copy : `${copy.time} ${copy.reason}`;
    groups.set(moment, [...(groups.get(moment) ?? []), copy]);
  }
  return [...groups.values()];
}

/** A slot's name, with the first few numbers in which a copy differs from its present save. */
function summaryOf(store: SaveStore, { name, json }: SaveRecord): string {
  const now = Object(JSON.parse(store.newest(name)?.json ?? '{}'));
  const numbers = Object.entries(Object(JSON.parse(json))).filter(
    ([key, value]) => typeof value === 'number' && value !== now[key],
  );
  return [
    name,
    ...numbers.slice(0, 3).map(([key, value]) => `${key} ${Math.round(Number(value))}`),
  ].join(', ');
}

/** Lets the player choose a copy. `dateOf` writes a time as they would. */
export async function restoreSaves(
  store: SaveStore,
  ask: Ask,
  dateOf: (time: number) => string,
  translate: Translate = (text) => text,
): Promise<ImportResult> {
  const groups = restorable(store);
  const labels = groups.map((copies) => {
    const [{ reason, time }] = copies;
    const slots = copies
      .filter(({ name }) => !isSetting(name))
      .map((copy) => summaryOf(store, copy));
    const label = `${translate((reason && REASONS[reason]) ?? 'An earlier save')} (${slots.join('; ') || translate('settings')})`;
    return time === undefined ? label : `${label}, ${dateOf(time)}`;
  });
  store.storage.markSeen();
  const question =
    groups.length > 0
      ? 'Go back to a copy? The game starts again with it, and what you have now is kept as a copy too.'
      : 'There are no other saves to go back to.';
  const answer = await ask(question, ['Cancel', ...labels]);
  if (answer === 0) return { ok: false, message: 'Nothing was restored.' };
  store.replace(groups[answer - 1], 'restore');
  // The game may hold its progress in memory, and know nothing of copies.
  return { ok: true, message: 'Saves restored.', restarts: true };
}

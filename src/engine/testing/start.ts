/** Where `npm run shot` and the bot begin, if not at the first scene of a new game. */
import { decodeFile, type SaveRecord } from '../saves/record';

/** Where to start. */
export interface StartAt {
  /** A scene to go to at once, and its parameters. */
  scene?: string;
  params?: unknown;
  /** The text of a save file, as `ctx.saves.exportFile` writes it. */
  save?: string;
}

/** The newest save of each slot. */
export function savesOf(id: string, { save }: StartAt): SaveRecord[] {
  const saves = save === undefined ? [] : decodeFile(id, save).saves;
  const bySlot = new Map(saves.sort((a, b) => a.serial - b.serial).map((one) => [one.name, one]));
  return [...bySlot.values()];
}

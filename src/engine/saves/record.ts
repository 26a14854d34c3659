/** A save as text: one record in the browser's storage, or many in a file. docs/reference/saves.md has the format. */
import { hashText } from '../base/json';
import type { REASONS } from './notices';

/** Why a save was set aside as a copy. */
export type Reason = keyof typeof REASONS;

/** One slot's data at one moment. */
export interface SaveRecord {
  name: string;
  version: number;
  /** Counts a slot's writes, across its versions. */
  serial: number;
  json: string;
  /** When the player last pressed anything in the tab that wrote it. */
  played?: number;
  /** Of a copy that stands for there having been no save. */
  none?: boolean;
  /** Of a copy: when and why it was set aside, and whether the player has seen the notice. */
  time?: number;
  reason?: Reason;
  seen?: boolean;
}

/** What a save file holds. */
export interface SaveFile {
  saves: SaveRecord[];
  copies: SaveRecord[];
}

const FORMAT = 1;
const FILE_KIND = 'pixelfit-saves';

function checksumOf({ name, version, serial, json }: SaveRecord): number {
  return hashText(`${name},${version},${serial},${json}`);
}

export function encodeRecord(record: SaveRecord): string {
  const { json, ...fields } = record;
  const head = JSON.stringify({ format: FORMAT, ...fields, check: checksumOf(record) });
  return `${head.slice(0, -1)},"data":${json}}`;
}

/** The record in parsed JSON, if it is sound. */
function recordOf(parsed: unknown): SaveRecord | undefined {
  const { format, check, data, ...fields } = Object(parsed);
  const record = { ...fields, json: JSON.stringify(data) };
  return format === FORMAT && check === checksumOf(record) ? record : undefined;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The record in a text, unless that is damaged. */
export function decodeRecord(text: string): SaveRecord | undefined {
  return recordOf(parse(text));
}

/** Volumes and key bindings are not progress: the last write wins, and no tab keeps a copy. */
export const isSetting = (name: string): boolean => name.startsWith('pixelfit.');

export const isSame = (a: SaveRecord, b?: SaveRecord): boolean =>
  a.version === b?.version && a.json === b.json && a.none === b.none;

/** What stands for this record's slot being empty. A build that knows no `none` reads it as the defaults. */
export const noSave = (record: SaveRecord): SaveRecord => ({ ...record, json: '{}', none: true });

/** The records of one slot that no later version has carried on from. Two are a fork. */
export function headsOf(records: readonly SaveRecord[]): SaveRecord[] {
  return records.filter(
    ({ version, serial }) => !records.some((one) => one.version > version && one.serial > serial),
  );
}

export function encodeFile(id: string, { saves, copies }: SaveFile): string {
  const list = (records: SaveRecord[]): string => `[\n${records.map(encodeRecord).join(',\n')}\n]`;
  const head = `"kind":"${FILE_KIND}","format":${FORMAT},"id":${JSON.stringify(id)}`;
  return `{${head},"saves":${list(saves)},"copies":${list(copies)}}\n`;
}

/** Throws a message for the player unless the whole file is sound, and of this game. */
export function decodeFile(id: string, text: string): SaveFile {
  const file = Object(parse(text.trim()));
  if (file.kind !== FILE_KIND) throw new Error('This is not a save file, or it is cut short.');
  if (file.format !== FORMAT) {
    throw new Error('This save file is from a newer version of the game.');
  }
  if (file.id !== id) throw new Error('This save file is from another game.');
  const listOf = (list: unknown): SaveRecord[] => {
    const records = Array.isArray(list) ? list.map(recordOf) : [undefined];
    if (records.every((record) => record !== undefined)) return records;
    throw new Error('This save file is damaged.');
  };
  return { saves: listOf(file.saves), copies: listOf(file.copies ?? []) };
}

/**
 * Reads an LDtk project: a map for each level, and the sprites that they draw from.
 *
 *     readLdtkProject(source, 'world'); // 'world#Level_0', 'world#tiles/Cavern', ...
 */
import type { Room } from '../../../src/engine/assets/map.ts';
import type { Imported } from '../imported.ts';
import { parse } from '../files/schema.ts';
import type { Source } from '../files/source.ts';
import { byUid, type Context } from './context.ts';
import { within } from './within.ts';
import { Level, Project } from './format.ts';
import { readLevel } from './level.ts';
import { budget, checkLimit } from '../files/limits.ts';
import { Sprites } from './sprites.ts';

/** Whether JSON is an LDtk project, a level that one keeps in a file of its own, or neither. */
export function ldtkKind(json: unknown): 'map' | 'part' | undefined {
  if (typeof json !== 'object' || json === null) return;
  // Not by `__header__`: both kinds have the same one, and minified files have none.
  const has = (...names: string[]): boolean => names.every((name) => name in json);
  if (has('jsonVersion', 'defs', 'levels')) return 'map';
  if (has('identifier', 'layerInstances', 'pxWid')) return 'part';
}

interface Listed {
  level: Level;
  world: Pick<Project, 'worldLayout'> & { identifier: string };
}

/** The levels of every world, by their keys. */
function listLevels(project: Project, key: string): Map<string, Listed> {
  const all = [{ ...project, identifier: 'World' }, ...project.worlds].flatMap((world) =>
    world.levels.map((level) => ({ level, world })),
  );
  if (all.length === 0) throw new Error('it has no levels');
  checkLimit('levels', all.length);
  const uses = new Map<string, number>();
  for (const { level } of all) uses.set(level.identifier, (uses.get(level.identifier) ?? 0) + 1);

  const levels = new Map<string, Listed>();
  for (const { level, world } of all) {
    const name =
      (uses.get(level.identifier) === 1 ? '' : `${world.identifier}/`) + level.identifier;
    if (levels.has(`${key}#${name}`)) throw new Error(`two levels are named "${name}"`);
    levels.set(`${key}#${name}`, { level, world });
  }
  return levels;
}

/** The levels of a linear layout have no positions, and are put end to end. */
function listRooms(levels: [string, Listed][]): Room[] {
  const rooms: Room[] = [];
  for (const [key, { level, world }] of levels) {
    const last = rooms.at(-1)?.world === world.identifier ? rooms.at(-1) : undefined;
    let origin = { x: level.worldX, y: level.worldY };
    if (world.worldLayout === 'LinearHorizontal') {
      origin = { x: last ? last.x + last.width : 0, y: 0 };
    }
    if (world.worldLayout === 'LinearVertical') {
      origin = { x: 0, y: last ? last.y + last.height : 0 };
    }
    const { pxWid: width, pxHei: height, worldDepth: depth } = level;
    rooms.push({ key, ...origin, width, height, origin, world: world.identifier, depth });
  }
  return rooms;
}

export function readLdtkProject(source: Source, key: string): Imported[] {
  const project = parse(Project, source.json());
  const levels = [...listLevels(project, key)];
  const spend = budget();
  const context: Context = {
    layerDef: byUid('layer', project.defs.layers),
    entityDef: byUid('entity', project.defs.entities),
    mapKeys: new Map(levels.map(([mapKey, { level }]) => [level.iid, mapKey])),
    defaultGridSize: project.defaultGridSize,
    sprites: new Sprites(source, key, byUid('tileset', project.defs.tilesets), spend),
    spend,
  };
  const opened = new Set<string>();

  const maps = levels.map(([mapKey, { level, world }]): Imported => {
    const map = within('level', level.identifier, () => {
      if (level.layerInstances || !level.externalRelPath) return readLevel(level, context);
      const other = source.open(level.externalRelPath);
      if (opened.has(other.file)) throw new Error(`another level is kept in ${other.name} too`);
      opened.add(other.file);
      return other.reading(() => readLevel(parse(Level, other.json()), context));
    });
    // A linear layout has an order but no positions.
    if (!world.worldLayout?.startsWith('Linear')) map.world = { x: level.worldX, y: level.worldY };
    return { kind: 'map', key: mapKey, map, unreadable: context.sprites.unreadable };
  });
  return [...maps, ...context.sprites.all(), { kind: 'world', key, rooms: listRooms(levels) }];
}

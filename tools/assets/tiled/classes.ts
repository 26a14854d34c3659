/** The defaults of custom classes. Tiled keeps them in its project file, and saves in a map only what differs. */
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import type { Properties } from '../../../src/engine/assets/sprite.ts';
import { messageOf } from '../../../src/engine/base/errors.ts';
import { parse } from '../files/schema.ts';
import type { Source } from '../files/source.ts';
import { budget, checkLimit } from '../files/limits.ts';
import { isRecord, readProperties, withDefaults, type Defaults } from './properties.ts';

const EXTENSION = '.tiled-project';

const Project = v.object({
  propertyTypes: v.optional(
    v.array(v.object({ name: v.string(), members: v.optional(v.array(v.unknown())) })),
    [],
  ),
});

/** The nearest one in the file's folder or those above, or else the only one among the assets. */
function findProject(source: Source): Source | undefined {
  for (
    let folder = dirname(source.file);
    folder.startsWith(source.root);
    folder = dirname(folder)
  ) {
    const [name, other] = readdirSync(folder)
      .filter((one) => one.toLowerCase().endsWith(EXTENSION) && !one.startsWith('.'))
      .sort();
    const project = name === undefined ? undefined : source.at(join(folder, name));
    if (other) project!.warn(`it is used for class defaults, and ${other} is not`);
    if (project) return project;
    if (folder === dirname(folder)) break;
  }
  const all = source.shared.withExtension(EXTENSION);
  return all.length === 1 ? source.at(all[0]) : undefined;
}

/** Each class's members, as the project lists them. */
type Members = Map<unknown, unknown[] | undefined>;

/** JSON gives the members of a class as bare values. This gives each the type that the project has for it. */
function withTypes(properties: unknown, members: Members): unknown {
  if (!Array.isArray(properties)) return properties;
  return properties.map((one) => {
    const listed = members.get(one?.propertytype ?? one?.propertyType);
    if (!listed || !isRecord(one.value)) return one;
    const typed = Object.entries(one.value).map(([name, value]) => ({
      ...Object(listed.find((member) => Object(member).name === name)),
      name,
      value,
    }));
    return { ...one, value: withTypes(typed, members) };
  });
}

function readClasses(project: Source): { members: Members; values: Map<string, Properties> } {
  const { propertyTypes } = parse(Project, project.json());
  checkLimit('classes', propertyTypes.length);
  const members = new Map(propertyTypes.map(({ name, members }) => [name, members]));
  const spend = budget();
  const defaults: Defaults = (name, depth) => {
    // Classes that hold each other twice over would otherwise grow without end.
    spend('defaults', members.get(name)?.length ?? 0);
    return readProperties(withTypes(members.get(name), members), undefined, depth, defaults);
  };
  return { members, values: new Map(propertyTypes.map(({ name }) => [name, defaults(name, 1)])) };
}

export type Holder = { properties?: unknown; propertytypes?: unknown };

/** A thing's properties: those that the files set, the last of them winning, over the defaults of its class. */
export type PropertyReader = (className: string, ...holders: Holder[]) => Properties;

export function propertyReader(source: Source): PropertyReader {
  const classes = source.once(`classes ${dirname(source.file)}`, (file) => {
    const project = findProject(file);
    try {
      return project && readClasses(project);
    } catch (error) {
      project!.warn(`its class defaults are left out, as ${messageOf(error)}`);
    }
  });
  const defaults = (name: string): Properties => structuredClone(classes?.values.get(name) ?? {});
  return (className, ...holders) => {
    const read = (fill?: Defaults): Properties =>
      holders.reduce((all, { properties, propertytypes }) => {
        const typed = classes ? withTypes(properties, classes.members) : properties;
        return { ...all, ...readProperties(typed, propertytypes, 1, fill) };
      }, {});
    if (!classes) return read();
    // A property of a class starts from that class's defaults, then from what the thing's own class says of it.
    return withDefaults(withDefaults(read(defaults), defaults(className)), read());
  };
}

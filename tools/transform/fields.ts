/**
 * Has each of the game's classes list its fields, with their initialisers, so that a reload or an old save
 * can give an instance the ones that it lacks. See src/engine/base/fields.ts.
 *
 *     class Cow { milk = 3 } // gains: static [FIELDS]() { return [['milk', { initial() { return 3 } }]] }
 */
import MagicString from 'magic-string';
import type { ESTree } from 'vite';
import { namesIn, namesUsedIn, nodesIn } from './syntax.ts';

interface Declared {
  value?: ESTree.Expression | null;
  isOptional?: boolean;
  /** Whether the value is in the constructor, where it can see the parameters. */
  isInConstructor?: boolean;
}

/** What is known of the file that a class is in. */
interface File {
  textOf(node: ESTree.Span): string;
  /** Its top-level names. */
  names: Set<string>;
  /** Its variables, and whatever uses them. */
  changing: Set<string>;
  isBuild: boolean;
}

/** What may give another value each time, or another object. */
const NOT_CONSTANT = /^(This|Call|New|Object|Array|Function|ArrowFunction|Class|Tagged)/;
/** What cannot run outside the constructor, or changes something if it does. */
const NOT_REPEATABLE = /^(Super|MetaProperty|UpdateExpression|AssignmentExpression)$/;

function changingNames({ body }: ESTree.Program): Set<string> {
  const variables = body.filter((statement) => {
    const { kind } = Object(statement).declaration ?? statement;
    return kind === 'let' || kind === 'var';
  });
  const names = new Set(variables.flatMap(namesIn));
  const helpers = body.filter((one) => !nodesIn(one).some(({ type }) => type === 'ClassBody'));
  for (const name of names) {
    const users = helpers.filter((statement) => namesUsedIn(statement).includes(name));
    for (const user of users.flatMap(namesIn)) names.add(user);
  }
  return names;
}

function mayBeUndefined(node: ESTree.Node): boolean {
  const { optional, typeAnnotation } = Object(node);
  const types: ESTree.Node[] = typeAnnotation?.typeAnnotation.types ?? [];
  return Boolean(optional) || types.some(({ type }) => type === 'TSUndefinedKeyword');
}

/** The `x` of `this.x = …`. */
function fieldSetBy(node: ESTree.Node): string | undefined {
  const { left } = Object(node);
  const isOfThis = node.type === 'AssignmentExpression' && left.object?.type === 'ThisExpression';
  return isOfThis && left.property.type === 'Identifier' && !left.computed
    ? left.property.name
    : undefined;
}

/** In the order in which they are set. */
function fieldsIn(
  { body }: ESTree.ClassBody,
  constructor?: ESTree.Function,
): Map<string, Declared> {
  const fields = new Map<string, Declared>();
  for (const one of constructor?.params ?? []) {
    if (one.type !== 'TSParameterProperty') continue;
    const { right: value, left = one.parameter } = Object(one.parameter);
    fields.set(left.name, { value, isOptional: mayBeUndefined(left), isInConstructor: true });
  }
  for (const member of body) {
    if (member.type !== 'PropertyDefinition' || member.static || member.declare) continue;
    if (member.computed || member.key.type === 'PrivateIdentifier') continue;
    const { name, value: key = name } = Object(member.key);
    fields.set(String(key), { value: member.value, isOptional: mayBeUndefined(member) });
  }
  const statements = constructor?.body?.body.map((one) => Object(one).expression) ?? [];
  const assignments = constructor ? nodesIn(constructor).filter(fieldSetBy) : [];
  for (const assignment of assignments) {
    const key = fieldSetBy(assignment)!;
    const { operator, right } = assignment as ESTree.AssignmentExpression;
    const isOnly = assignments.filter((other) => fieldSetBy(other) === key).length === 1;
    if (isOnly && operator === '=' && statements.includes(assignment)) {
      fields.set(key, { ...fields.get(key), value: right, isInConstructor: true });
    } else if (fields.has(key)) fields.set(key, { isOptional: fields.get(key)!.isOptional });
  }
  return fields;
}

/** A method that gives some code's text, and the constants in it, such as `TUNING.speed`. */
function recipeOf(nodes: ESTree.Node[], { textOf, names }: File): string {
  const constants = nodes
    .flatMap(nodesIn)
    .filter(({ type }) => type === 'Identifier' || type === 'MemberExpression')
    .map(textOf)
    .filter((text) => /^[\w$.]+$/.test(text) && names.has(text.split('.')[0]));
  const source = JSON.stringify(nodes.map(textOf).join().replace(/\s/g, ''));
  return `recipe(){return [${[source, ...new Set(constants)]}]}`;
}

function listOf(body: ESTree.ClassBody, file: File): string {
  const constructor = body.body
    .flatMap((one) => (one.type === 'MethodDefinition' && one.kind === 'constructor' ? one : []))
    .at(-1)?.value;
  const params = constructor?.params ?? [];
  const statements = constructor?.body?.body ?? [];
  const properties = params.filter(({ type }) => type === 'TSParameterProperty').flatMap(namesIn);
  const locals = ['arguments', ...[...params, ...statements].flatMap(namesIn)];
  const fields = fieldsIn(body, constructor);

  const entries = [...fields].map(([key, { value, isOptional, isInConstructor }]) => {
    const members = isOptional ? ['isOptional:true'] : [];
    const nodes = value ? nodesIn(value) : [];
    const used = value ? namesUsedIn(value) : [];
    const own = isInConstructor ? locals.filter((name) => used.includes(name)) : [];
    const canRun =
      own.every((name) => name !== key && properties.includes(name)) &&
      !used.some((name) => file.changing.has(name)) &&
      !nodes.some(({ type }) => NOT_REPEATABLE.test(type)) &&
      !nodes.some((node) => (Object(node).property ?? node).name === 'ctx');
    if (value && canRun) {
      members.push(`initial(){const {${own}}=this;return (${file.textOf(value)})}`);
      const isConstant = own.length === 0 && !nodes.some(({ type }) => NOT_CONSTANT.test(type));
      if (isConstant && !file.isBuild) members.push('isConstant:true');
    }
    if (value && !file.isBuild) members.push(recipeOf([value], file));
    return `[${JSON.stringify(key)},{${members}}]`;
  });
  const values = [...fields.values()].map(({ value }) => value);
  const rest = statements.filter((one) => !values.includes(Object(one).expression?.right ?? one));
  if (rest.length > 0 && !file.isBuild) entries.push(`["constructor",{${recipeOf(rest, file)}}]`);
  return `static [Symbol.for('pixelfit.fields')](){return [${entries}]}`;
}

/** `program` is of the code with its types still in it. */
export function withFields(code: string, program: ESTree.Program, isBuild: boolean): MagicString {
  const imported = program.body.flatMap((one) =>
    one.type === 'ImportDeclaration' ? one.specifiers.map(({ local }) => local.name) : [],
  );
  const file: File = {
    textOf: ({ start, end }) => code.slice(start, end),
    names: new Set([...imported, ...program.body.flatMap(namesIn)]),
    changing: changingNames(program),
    isBuild,
  };
  const edited = new MagicString(code);
  for (const node of nodesIn(program)) {
    const isClass = node.type === 'ClassDeclaration' || node.type === 'ClassExpression';
    if (isClass && !node.declare) {
      edited.appendLeft(node.body.start + 1, listOf(node.body, file));
    }
  }
  return edited;
}

/**
 * An event that calls methods by name. Unlike a list of closures, it can be reloaded and saved.
 *
 *     const dawn = new Signal<number>();
 *     dawn.connect(cow, 'wake');
 *     dawn.emit(day); // cow.wake(day)
 */
import { check } from '../base/checks';
import { contentsOf, objectsIn, type Contents } from '../base/contents';
import { declareClass } from '../base/kinds';

export interface Connection {
  target: object;
  method: string;
}

/** An event that gives its listeners a `Value`. */
export class Signal<Value = void> {
  static readonly kind = declareClass('Signal', () => new Signal(), { isSaved: true });
  private readonly connections: Connection[] = [];

  /** Has each `emit` call this public method of `target`. Connecting twice is the same as once. */
  connect<Name extends string>(
    target: Record<NoInfer<Name>, (value: Value) => unknown>,
    method: Name,
  ): void {
    check(Object(target) === target, 'target', 'an object', target);
    const isMethod = typeof method === 'string' && typeof target[method] === 'function';
    check(isMethod, 'method', "the name of one of the target's methods", method);
    if (this.indexOf(target, method) < 0) this.connections.push({ target, method });
  }

  /** Undoes `connect`, even for an `emit` that is under way. */
  disconnect(target: object, method: string): void {
    const at = this.indexOf(target, method);
    if (at >= 0) this.connections.splice(at, 1);
  }

  /** Calls the listeners, in the order in which they connected. */
  emit(value: Value): void {
    const { connections } = this;
    for (const [at, one] of [...connections].entries()) {
      if (connections.lastIndexOf(one, at) < 0) continue;
      Reflect.get(one.target, one.method).call(one.target, value);
    }
  }

  private indexOf(target: object, method: string): number {
    return this.connections.findIndex((one) => one.target === target && one.method === method);
  }
}

/** Of those objects that are signals. */
export function connectionsOf(objects: Iterable<unknown>): Connection[] {
  return [...objects].flatMap((one) => (one instanceof Signal ? one['connections'] : []));
}

export const isBroken = ({ target, method }: Connection): boolean =>
  typeof Reflect.get(target, method) !== 'function';

/** A signal does not own its listeners. */
const ownedBy = (object: object): Contents => contentsOf(object instanceof Signal ? {} : object);

/** The connections of the signals in `data` whose listeners belong to `scenes`, and not to `data`. */
export function connectionsTo(scenes: unknown[], data: unknown[]): Connection[] {
  const own = objectsIn(data, ownedBy);
  const strays = connectionsOf(own).filter(({ target }) => !own.has(target));
  const ofScenes = objectsIn(strays.length > 0 ? scenes : [], ownedBy);
  return strays.filter(({ target }) => ofScenes.has(target));
}

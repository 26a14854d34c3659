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
  /** A new list after each change, so that an `emit` under way keeps its own. */
  private connections: Connection[] = [];

  /** Has each `emit` call this method of `target`. Connecting twice is the same as once. */
  connect<Name extends string>(
    target: Record<NoInfer<Name>, (value: Value) => unknown>,
    method: Name,
  ): void {
    check(Object(target) === target, 'target', 'an object', target);
    const isMethod = typeof method === 'string' && typeof target[method] === 'function';
    check(isMethod, 'method', "the name of one of the target's methods", method);
    if (!this.find(target, method)) this.connections = [...this.connections, { target, method }];
  }

  /** Undoes `connect`, even for an `emit` that is under way. */
  disconnect(target: object, method: string): void {
    const found = this.find(target, method);
    this.connections = this.connections.filter((one) => one !== found);
  }

  /** Calls the listeners, in the order in which they connected. */
  emit(value: Value): void {
    const { connections } = this;
    for (const one of connections) {
      if (this.connections !== connections && !this.connections.includes(one)) continue;
      Reflect.get(one.target, one.method).call(one.target, value);
    }
  }

  private find(target: object, method: string): Connection | undefined {
    return this.connections.find((one) => one.target === target && one.method === method);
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

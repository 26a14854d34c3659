/**
 * A replay, a reload and the bot all run ticks that no player is playing. This keeps what a game sends
 * out by itself, and not through `ctx.request`, from being sent meanwhile.
 *
 *     const goOnline = goOffline({ letsRead: true, onHeld: console.info });
 */

export interface OfflineOptions {
  /** Whether a GET, which changes nothing, goes through. */
  letsRead?: boolean;
  /** Told of each call that is held back. */
  onHeld?(call: string): void;
}

type Call = (...args: never[]) => unknown;
/** Names a call, or gives `false` if it may go through. */
type Describe = (self: never, args: unknown[]) => string | false;

/** Those who are offline. The latest decides. */
const users: OfflineOptions[] = [];
let undos: (() => unknown)[] = [];
const xhrMethods = new WeakMap<object, unknown>();

const never = (): Promise<never> => new Promise(() => {});
const mayPass = (method: unknown): boolean =>
  Boolean(users.at(-1)!.letsRead) && /^(GET|HEAD)$/i.test(String(method));

/** One that never connects. */
function silentSocket(): object {
  return Object.assign(new EventTarget(), { readyState: 0, send() {}, close() {} });
}

/** `instead` makes the result of a call that is held back. */
function guard(owner: object | undefined, key: string, describe: Describe, instead?: Call): void {
  if (!owner) return;
  const original = Object.getOwnPropertyDescriptor(owner, key);
  function isHeld(self: unknown, args: unknown[]): boolean {
    const call = users.length > 0 && describe(self as never, args);
    if (call) users.at(-1)!.onHeld?.(call);
    return Boolean(call);
  }
  const value = new Proxy<Call>(Reflect.get(owner, key) ?? function () {}, {
    apply: (real, self, args) =>
      isHeld(self, args) ? instead?.() : Reflect.apply(real, self, args),
    construct: (real, args, type) =>
      isHeld(owner, args) ? instead?.() : Reflect.construct(real, args, type),
  });
  Object.defineProperty(owner, key, { value, writable: true, configurable: true });
  undos.push(() =>
    original ? Object.defineProperty(owner, key, original) : Reflect.deleteProperty(owner, key),
  );
}

function describeFetch(_: unknown, [resource, options]: unknown[]): string | false {
  const { url = resource, method = 'GET' } = Object(resource);
  return !mayPass(Object(options).method ?? method) && `fetch("${url}")`;
}

function noteMethod(xhr: object, [method]: unknown[]): false {
  xhrMethods.set(xhr, method);
  return false;
}

/** Node has only some of these. */
function guardAll(): void {
  const { XMLHttpRequest, WebSocket, navigator } = globalThis;
  const withUrl =
    (name: string): Describe =>
    (_, [url]) =>
      `${name}("${url}")`;
  guard(globalThis, 'fetch', describeFetch, never);
  guard(XMLHttpRequest?.prototype, 'open', noteMethod);
  guard(
    XMLHttpRequest?.prototype,
    'send',
    (xhr) => !mayPass(xhrMethods.get(xhr)) && 'XMLHttpRequest',
  );
  // The dev server's own socket carries the console.
  guard(
    WebSocket?.prototype,
    'send',
    ({ protocol }) => protocol !== 'vite-hmr' && 'WebSocket.send',
  );
  guard(globalThis, 'WebSocket', withUrl('new WebSocket'), silentSocket);
  guard(navigator, 'sendBeacon', withUrl('sendBeacon'), () => true);
  guard(globalThis.window, 'open', withUrl('window.open'), () => null);
  guard(navigator?.clipboard, 'writeText', () => 'clipboard.writeText', never);
  guard(navigator?.clipboard, 'write', () => 'clipboard.write', never);
}

/** Returns a function that ends it. The promise of a call that is held back never settles. */
export function goOffline(options: OfflineOptions = {}): () => void {
  if (users.length === 0) guardAll();
  users.push(options);
  return () => {
    users.splice(users.indexOf(options), 1);
    if (users.length > 0) return;
    for (const undo of undos) undo();
    undos = [];
  };
}

/** Keeps a game's own `fetch` and sockets from reaching anything. As on the dev server, their promises never settle. */

const STAND_INS = {
  fetch: (): Promise<never> => new Promise(() => {}),
  WebSocket: class extends EventTarget {
    readyState = 0;
    send(): void {}
    close(): void {}
  },
};

let users = 0;
let originals: [string, PropertyDescriptor | undefined][] = [];

export async function offline<T>(work: () => Promise<T>): Promise<T> {
  if (users === 0) {
    originals = Object.keys(STAND_INS).map((name) => [
      name,
      Object.getOwnPropertyDescriptor(globalThis, name),
    ]);
    Object.assign(globalThis, STAND_INS);
  }
  users++;
  try {
    return await work();
  } finally {
    users--;
    for (const [name, original] of users === 0 ? originals : []) {
      if (original) Object.defineProperty(globalThis, name, original);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}

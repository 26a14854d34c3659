/**
 * The dev server runs the past again at each scrub and reload. This keeps what a game sends out by
 * itself, and not through `ctx.request`, from being sent again. A GET changes nothing, and goes through.
 */

/** Set while the past runs again. */
let onDropped: ((call: string) => void) | undefined;

type Call = (...args: never[]) => unknown;

const never = (): Promise<never> => new Promise(() => {});
const isHarmless = (method = 'GET'): boolean => /^(GET|HEAD)$/i.test(method);

/** `describe` gives nothing for a call that may go through. `instead` makes a dropped one's result. */
function guard<Owner extends object, Key extends keyof Owner>(
  owner: Owner | undefined,
  key: Key,
  describe: (self: Owner, args: unknown[]) => string | false,
  instead: () => unknown = () => {},
): void {
  if (!owner?.[key]) return;
  function isDropped(self: Owner, args: unknown[]): boolean {
    const call = onDropped && describe(self, args);
    if (call) onDropped!(call);
    return Boolean(call);
  }
  owner[key] = new Proxy(owner[key] as Call, {
    apply: (real, self, args) =>
      isDropped(self, args) ? instead() : Reflect.apply(real, self, args),
    construct: (real, args, type) =>
      isDropped(owner, args) ? instead() : Reflect.construct(real, args, type),
  }) as Owner[Key];
}

/** One that never connects. */
function silentSocket(): object {
  return Object.assign(new EventTarget(), { readyState: 0, send() {}, close() {} });
}

function describeFetch(_: unknown, [resource, options]: unknown[]): string | false {
  const { url = resource, method: ofRequest } = Object(resource);
  const method = Object(options).method ?? ofRequest;
  return !isHarmless(method) && `fetch("${url}")`;
}

const methods = new WeakMap<XMLHttpRequest, string>();
const { open } = XMLHttpRequest.prototype;
XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: [string]) {
  methods.set(this, args[0]);
  Reflect.apply(open, this, args);
};

guard(window, 'fetch', describeFetch, never);
guard(XMLHttpRequest.prototype, 'send', (xhr) => !isHarmless(methods.get(xhr)) && 'XMLHttpRequest');
// The dev server's own socket carries the console.
guard(WebSocket.prototype, 'send', ({ protocol }) => protocol !== 'vite-hmr' && 'WebSocket.send');
guard(window, 'WebSocket', (_, [url]) => `new WebSocket("${url}")`, silentSocket);
guard(
  Navigator.prototype,
  'sendBeacon',
  (_, [url]) => `sendBeacon("${url}")`,
  () => true,
);
guard(
  window,
  'open',
  (_, [url]) => `window.open("${url}")`,
  () => null,
);
guard(window.Clipboard?.prototype, 'writeText', () => 'clipboard.writeText', never);
guard(window.Clipboard?.prototype, 'write', () => 'clipboard.write', never);

/** Runs a stretch of the past. `tell` is given a sentence for each call that was held back. */
export function withoutRepeats(work: () => void, tell: (note: string) => void): void {
  const outer = onDropped;
  onDropped = (call) => tell(`${call} was not repeated. Make such calls in ctx.request.`);
  try {
    work();
  } finally {
    onDropped = outer;
  }
}

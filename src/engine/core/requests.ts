/**
 * The game's door to what the engine does not record by itself: a server, the clipboard, the date.
 * The work is done once, in live play, and its result comes back as an input.
 *
 *     const scores = ctx.request(async () => (await fetch('scores.json')).json());
 *     if (scores.done) show(scores.error ?? scores.value); // on a later tick
 */
import { checkFunction } from '../base/checks';
import { messageOf } from '../base/errors';

/** What `ctx.request` returns. It is filled in between ticks. */
export interface Requested<Value = unknown> {
  readonly done: boolean;
  /** What the work gave, as JSON keeps it. */
  readonly value: Value | undefined;
  /** The message of what the work threw. */
  readonly error: string | undefined;
}

/** What `ctx.request` takes after its work. */
export interface RequestOptions {
  /** Keeps the answer out of the file that a player can save of a crash. It replays as an error. */
  secret?: boolean;
}

export type Work = () => unknown;

/** How a request ended. The value is kept as text, so that no game can change a recording's. */
export interface Answer {
  id: number;
  json?: string;
  error?: string;
}

function jsonOf(value: unknown): string | undefined {
  const kind = Object.prototype.toString.call(value);
  // What `window.open` gives. One of another site shows nothing but that it is its own `window`.
  if (Object(value) === value && Object(value).window === value) return 'true';
  if (kind !== '[object Response]') return JSON.stringify(value);
  const { ok, status } = value as { ok: boolean; status: number };
  if (!ok) throw new Error(`The server answered ${status}.`);
  return JSON.stringify({ ok, status });
}

/** Calls `work` at once, since a browser allows a link or a copy only just after a press. */
export async function answerTo(id: number, work: Work): Promise<Answer> {
  try {
    return { id, json: jsonOf(await work()) };
  } catch (error) {
    return { id, error: messageOf(error) || 'The request failed.' };
  }
}

/** A request that has no answer yet. One that was made before a checkpoint has no `work`. */
export interface Waiting extends RequestOptions {
  requested: Requested;
  work?: Work;
}

/** A game's requests, numbered from 1 in the order that they were made. */
export class Requests {
  count = 0;
  readonly waiting = new Map<number, Waiting>();

  constructor(private readonly send: (id: number, work: Work) => void) {}

  make(work: Work, { secret }: RequestOptions = {}): Requested {
    checkFunction('work', work);
    const requested = { done: false, value: undefined, error: undefined };
    this.send(this.add({ requested, work, secret }), work);
    return requested;
  }

  add(request: Waiting): number {
    this.count++;
    this.waiting.set(this.count, request);
    return this.count;
  }

  take(answers: Answer[]): void {
    for (const { id, json, error } of answers) {
      const value = json === undefined ? undefined : JSON.parse(json);
      Object.assign(this.waiting.get(id)?.requested ?? {}, { done: true, value, error });
      this.waiting.delete(id);
    }
  }
}

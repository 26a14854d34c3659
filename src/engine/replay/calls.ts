/** Does each request's work once, however often the game is taken back to before its answer. */
import { answerTo, type Answer, type Requests, type Work } from '../core/requests';

interface Call {
  answer?: Answer;
  ended: Promise<unknown>;
}

export class Calls {
  private readonly calls = new Map<number, Call>();

  start(id: number, work: Work): void {
    const call: Call = {
      ended: answerTo(id, work).then((answer) => Object.assign(call, { answer })),
    };
    this.calls.set(id, call);
  }

  /** Starts what the game waits for that has never been started: what an edit added, if it `mayStart`. */
  catchUp({ waiting }: Requests, mayStart: boolean): void {
    for (const [id, { work }] of waiting) {
      if (this.calls.has(id)) continue;
      if (work && mayStart) this.start(id, work);
      else {
        const answer = { id, error: 'The recording ended before the answer came.' };
        this.calls.set(id, { answer, ended: Promise.resolve() });
      }
    }
  }

  answersFor({ waiting }: Requests): Answer[] {
    return [...waiting.keys()].flatMap((id) => this.calls.get(id)?.answer ?? []);
  }

  /** Forgets those of a future that will not happen. */
  cut({ count }: Requests): void {
    for (const id of this.calls.keys()) if (id > count) this.calls.delete(id);
  }

  async settled({ waiting }: Requests): Promise<void> {
    await Promise.all([...waiting.keys()].map((id) => this.calls.get(id)?.ended));
  }
}

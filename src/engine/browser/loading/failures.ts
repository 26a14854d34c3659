/** Tells the player of a download that has failed. The game waits only for what it cannot do without. */
import { messageOf } from '../../base/errors';
import type { Ask } from '../../saves/transfer';
import { createNotices, type Notices } from '../notices';
import type { Stage } from '../stage';
import { download, isRedeployed } from './download';

const UPDATED = 'The game has been updated since this page was opened.';

export class Failures {
  private readonly notices: Notices;
  /** Files that fail together share one question. */
  private asking: Promise<void> | undefined;
  private hasToldOfSound = false;

  constructor(
    private readonly stage: Stage,
    private readonly ask: Ask,
    private readonly signal: AbortSignal,
  ) {
    this.notices = createNotices(stage);
  }

  /** Resolves to what `read` makes of a file, however often the player has to try again. */
  readonly insist = async <T>(
    url: URL,
    what: string,
    read: (file: Blob) => Promise<T>,
  ): Promise<T> => {
    for (;;) {
      try {
        return await download(url.href, read, this.signal);
      } catch (error) {
        this.signal.throwIfAborted();
        this.asking ??= this.askToRetry(`${this.describe(what, error)}\n${url.pathname}`);
        await this.asking;
      }
    }
  };

  /** Only of the first, since with no network every sound fails. */
  tellOfSound(key: string, error: unknown): void {
    if (this.hasToldOfSound) return;
    this.hasToldOfSound = true;
    this.notices.show(this.describe(this.stage.translate('the sound "{1}"', key), error));
  }

  async tellOfLanguage(name: string, error: unknown, retry: () => void): Promise<void> {
    const isStale = await isRedeployed();
    const what = this.stage.translate('the language "{1}"', name);
    const text = isStale ? UPDATED : this.describe(what, error);
    const forget = (): void => this.notices.forget(text);
    forget();
    this.notices.show(text, {
      label: isStale ? 'Reload' : 'Try again',
      accept() {
        forget();
        if (isStale) location.reload();
        else retry();
      },
      decline: forget,
    });
  }

  private describe(what: string, error: unknown): string {
    const { translate } = this.stage;
    // A status, such as 404, comes after the words.
    const cause = messageOf(error).replace(/^\D+(?=$| \d)/, (words) => translate(words));
    return translate('Could not load {1}: {2}.', what, cause);
  }

  private async askToRetry(failure: string): Promise<void> {
    const isStale = await isRedeployed();
    await this.ask(isStale ? UPDATED : failure, ['Try again']);
    // The files of this build are gone for good.
    if (isStale || (await isRedeployed())) location.reload();
    this.asking = undefined;
  }
}

/**
 * Yes or no, over whatever is below. No comes first, so that a hurried press loses nothing.
 *
 *     const sure = (ctx: Context, text: string) => createQuestion(ctx, { text, onAnswer: ctx.pop });
 */
import { checkFunction } from '../../base/checks';
import { BLANK, declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Text } from '../../draw/draw';
import { createMenu, type Menu, type MenuOptions } from './menu';
import { note, type Caption, type Widget } from './widgets';

/** What `createQuestion` takes, beside a menu's options. */
export interface QuestionOptions extends Omit<MenuOptions, 'onCancel'> {
  text: Caption;
  /** Cancelling is a no. */
  onAnswer(isYes: boolean): void;
  /** In place of those two words. */
  yes?: Text;
  no?: Text;
}

/** The no is the menu's options too, so that a reload has no closure to carry. */
class Answer implements Widget {
  constructor(
    private readonly caption: Text,
    private readonly isYes: boolean,
    private readonly onAnswer: QuestionOptions['onAnswer'],
  ) {}

  readonly text = (): Text => this.caption;
  readonly press = (): void => this.onAnswer(this.isYes);
  readonly onCancel = this.press;
}

declareClass('Answer', () => new Answer('', false, BLANK));

/** Makes a menu of a question and its two answers. */
export function createQuestion(ctx: Context, options: QuestionOptions): Menu {
  const { text, onAnswer, yes = 'Yes', no = 'No', ...rest } = options;
  checkFunction('onAnswer', onAnswer);
  const refusal = new Answer(no, false, onAnswer);
  const rows = [note(text), refusal, new Answer(yes, true, onAnswer)];
  return createMenu(ctx, rows, Object.assign(refusal, { dims: true }, rest));
}

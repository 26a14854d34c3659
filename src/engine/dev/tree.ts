/**
 * A live tree of values. A row knows only its step from its parent, so it stays open while the objects
 * behind it are replaced, as at a scrub. Only open rows are read.
 */
import { kindOf } from '../base/contents';
import { describe } from '../base/errors';
import { addElement } from '../browser/stage';
import { isObject, partsOf } from '../replay/plain';

type Part = [step: unknown, value: unknown];

/** Sets a field to what the user has typed. */
export type Edit = (owner: object, step: unknown, text: string) => void;

/** An object with more parts shows them in ranges. */
const MAX_ROWS = 50;
const FIELD = 'all:unset;flex:1;min-width:0;color:#ffcd75;cursor:text';

/** Some of an object's parts. */
class Range {
  constructor(
    readonly owner: object,
    readonly parts: Part[],
  ) {}
}

function rowsOf(value: object): Part[] {
  const { owner, parts } = value instanceof Range ? value : new Range(value, partsOf(value));
  if (parts.length <= MAX_ROWS) return parts;
  let size = MAX_ROWS;
  while (size * MAX_ROWS < parts.length) size *= MAX_ROWS;
  return Array.from({ length: Math.ceil(parts.length / size) }, (_, at) => {
    const some = parts.slice(at * size, (at + 1) * size);
    return [`from ${String(some[0][0])}`, new Range(owner, some)];
  });
}

function summaryOf(value: object): string {
  if (value instanceof Range) return '…';
  const { length, size = length } = Object(value);
  const kind = kindOf(value);
  if (/Array$|^Map$|^Set$/.test(kind)) return `${kind}(${size})`;
  const name = kind === 'Object' ? (value.constructor?.name ?? '') : kind;
  const plain = partsOf(value)
    .filter(([, part]) => !isObject(part))
    .slice(0, 4);
  const shown = plain.map(
    ([key, part]) => `${key} ${typeof part === 'number' ? +part.toFixed(2) : describe(part)}`,
  );
  return `${name === 'Object' ? '' : name} ${shown.join(', ')}`;
}

export class Row {
  private readonly element: HTMLElement;
  private readonly line: HTMLElement;
  private readonly label: HTMLElement;
  private readonly field: HTMLInputElement;
  private readonly rows = new Map<unknown, Row>();
  private isOpen = false;
  private owner: object = {};
  private value: unknown;

  constructor(
    parent: HTMLElement,
    private readonly step: unknown,
    private readonly edit: Edit,
  ) {
    this.element = addElement(parent, 'div', 'padding-left:8px');
    this.line = addElement(this.element, 'div', 'display:flex;gap:6px;white-space:pre');
    this.label = addElement(this.line, 'span', 'cursor:pointer;overflow:hidden');
    this.field = addElement(this.line, 'input', FIELD);
    this.field.type = 'text';
    this.field.ariaLabel = String(step);
    this.field.onchange = () => edit(this.owner, step, this.field.value);
    this.label.onclick = () => {
      this.isOpen = !this.isOpen;
      this.show(this.owner, this.value);
    };
  }

  /** Makes the row of the roots, which is open and has no line of its own. */
  static root(parent: HTMLElement, edit: Edit): Row {
    const row = new Row(parent, '', edit);
    row.isOpen = true;
    row.line.remove();
    return row;
  }

  show(owner: object, value: unknown): void {
    const { label, field, rows } = this;
    Object.assign(this, { owner, value });
    const name = String(this.step);
    const text = isObject(value)
      ? `${this.isOpen ? '▾' : '▸'} ${name}  ${summaryOf(value)}`
      : `  ${name}`;
    if (label.textContent !== text) label.textContent = text;
    field.style.display = isObject(value) ? 'none' : '';
    if (!isObject(value) && document.activeElement !== field) {
      field.value = typeof value === 'string' ? value : describe(value);
    }
    const parts = new Map(this.isOpen && isObject(value) ? rowsOf(value) : []);
    for (const [step, row] of rows) {
      if (parts.has(step)) continue;
      row.element.remove();
      rows.delete(step);
    }
    for (const [step, part] of parts) {
      if (!rows.has(step)) rows.set(step, new Row(this.element, step, this.edit));
      rows.get(step)!.show(value instanceof Range ? value.owner : (value as object), part);
    }
  }

  /** Opens the rows along some steps, and returns the last. */
  reveal(path: unknown[]): Row {
    this.isOpen = true;
    this.show(this.owner, this.value);
    if (path.length === 0) return this;
    const holds = ({ value }: Row): boolean =>
      value instanceof Range && value.parts.some(([step]) => step === path[0]);
    const range = [...this.rows.values()].find(holds);
    return range ? range.reveal(path) : (this.rows.get(path[0])?.reveal(path.slice(1)) ?? this);
  }

  /** Returns what it stands for now, unless it has been closed or has gone. */
  get shown(): unknown {
    return this.element.isConnected && this.isOpen ? this.value : undefined;
  }

  mark(isMarked: boolean): void {
    this.line.style.color = isMarked ? '#ff0' : '';
    if (isMarked) this.element.scrollIntoView({ block: 'nearest' });
  }
}

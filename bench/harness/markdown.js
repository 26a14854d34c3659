/** Three significant digits, without an exponent. */
export const figure = (value) => String(value >= 100 ? Math.round(value) : +value.toPrecision(3));

export const withSpread = ({ median, least, most }) =>
  `${figure(median)} (${figure(least)} to ${figure(most)})`;

/** Padded, so that it reads in a terminal too. */
export function table(head, rows) {
  const all = [head, ...rows].map((row) => head.map((_, at) => String(row[at] ?? '')));
  const widths = head.map((_, at) => Math.max(3, ...all.map((row) => row[at].length)));
  all.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return all
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`)
    .join('\n');
}

/** Rows of `{ measure, value, target?, met? }`. */
export const measureTable = (rows) =>
  table(
    ['Measure', 'Value', 'Target', 'Verdict'],
    rows.map(({ measure, value, target, met, failure }) => [
      measure,
      failure ?? (typeof value === 'number' ? figure(value) : value),
      target,
      met === undefined ? '' : met ? 'met' : '**missed**',
    ]),
  );

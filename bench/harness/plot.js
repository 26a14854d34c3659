/** A bar chart of each timed scene. The scale is logarithmic, since times differ a thousandfold. */
import escapeHtml from 'escape-html';
import { labelOf } from './engines.js';
import { figure } from './markdown.js';

const [LEFT, DECADE, ROW, WIDTH] = [300, 90, 18, 900];
const STEPS = [0.01, 0.1, 1, 10, 100, 1000];

const xOf = (time) => LEFT + DECADE * Math.log10(Math.max(time, STEPS[0]) / STEPS[0]);
const text = (x, y, words, more = '') =>
  `<text x="${x}" y="${y}" ${more}>${escapeHtml(words)}</text>`;
const line = (x1, y1, x2, y2, color) =>
  `<path d="M${x1} ${y1}L${x2} ${y2}" stroke="${color}" fill="none"/>`;
const bar = (y, time, color) =>
  `<rect x="${LEFT}" y="${y - 11}" width="${xOf(time) - LEFT}" height="14" fill="${color}"/>`;

function drawRow(row, y) {
  const { main, whole, hopeless, failure } = row;
  const label = text(LEFT - 8, y, labelOf(row), 'text-anchor="end"');
  if (!main) return [label, text(LEFT + 4, y, hopeless ?? failure, 'fill="#777"')];
  const [dark, pale] = row.engine === 'pixelfit' ? ['#e8710a', '#fbd9b5'] : ['#5f7c9c', '#d5dee8'];
  return [
    label,
    bar(y, whole.median, pale),
    bar(y, main.median, dark),
    line(xOf(main.least), y - 4, xOf(main.most), y - 4, '#000'),
    text(xOf(whole.median) + 6, y, `${figure(main.median)} / ${figure(whole.median)}`),
  ];
}

export function plot(results, machine) {
  const shapes = [
    text(10, 20, 'Milliseconds a frame: main thread (dark, with its range) / whole frame (pale)'),
    text(10, 38, machine.Renderer, 'fill="#777"'),
  ];
  let y = 50;
  for (const [name, rows] of Object.entries(results)) {
    if (!rows.some((row) => row.main)) continue;
    shapes.push(text(10, (y += 1.5 * ROW), name, 'font-weight="bold"'));
    for (const step of STEPS) {
      shapes.push(text(xOf(step), y, String(step), 'text-anchor="middle" fill="#777"'));
      shapes.push(line(xOf(step), y + 4, xOf(step), y + 4 + rows.length * ROW, '#ddd'));
    }
    const sorted = rows.toSorted((a, b) => (a.main?.median ?? 1e9) - (b.main?.median ?? 1e9));
    for (const row of sorted) shapes.push(...drawRow(row, (y += ROW)));
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + ROW}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
${shapes.join('\n')}
</svg>
`;
}

/** Pixelfit's targets, as ratios within one run. One whose figures were not measured is left out. */
import { ENGINES, labelOf } from './engines.js';
import { figure } from './markdown.js';

const named = (engine, path) => (row) => row.engine === engine && (!path || row.path === path);
const ours = named('pixelfit');
const sprite = named('pixelfit', 'g.sprite');
const blended = named('pixelfit', 'g.sprite, blending');
const particles = named('pixelfit', 'createParticles');
const peers = (row) => ENGINES[row.engine]?.peer;
const others = (row) => !ours(row);

const TIMES = { main: 'main thread', whole: 'whole frame', firstScreen: 'first screen' };
const TEN = 'sprites-10000';
/** The scene and rows above the line, those below it, the greatest ratio, and which time. */
const RATIOS = [
  ['game', named('pixelfit', 'blending'), 'game', peers, 0.7],
  ['game', named('pixelfit', 'blending'), 'game', peers, 0.7, 'whole'],
  [
    'delivery',
    ours,
    'delivery',
    ({ engine }) => /^(phaser|excalibur|pixi)$/.test(engine),
    1,
    'firstScreen',
  ],
  [TEN, particles, TEN, peers, 0.5],
  [TEN, particles, TEN, named('pixi', 'ParticleContainer'), 1],
  [TEN, blended, TEN, named('pixi', 'Sprite'), 0.5],
  [TEN, blended, TEN, named('littlejs', 'drawTile'), 1],
  ['sprites-100000', sprite, TEN, sprite, 12],
  ['sprites-100000', blended, TEN, blended, 12],
  ['sprites-100000', particles, TEN, particles, 12],
  [
    'styled-1000',
    named('pixelfit', 'styled'),
    'styled-1000',
    named('pixelfit', 'plain'),
    2,
    'whole',
  ],
  ['boxes-2000', ours, 'boxes-200', ours, 12],
  ['circles-2000', ours, 'boxes-2000', ours, 1.5],
  ['circles-2000', ours, 'circles-2000', peers, 1],
  ['map-1024', ours, 'map-1024', others, 1],
  ['map-1024', ours, 'map-1024', others, 1, 'whole'],
  ['map-1024', ours, 'map-64', ours, 1.2],
  ['map-1024', ours, 'map-64', ours, 1.2, 'whole'],
];

export function judge(results) {
  const rows = RATIOS.flatMap(([scene, isOurs, otherScene, isOther, most, time = 'main']) => {
    const best = (name, wanted) =>
      results[name]
        ?.filter((row) => row[time] && wanted(row))
        .sort((a, b) => a[time].median - b[time].median)[0];
    const [mine, other] = [best(scene, isOurs), best(otherScene, isOther)];
    if (!mine || !other) return [];
    const ratio = mine[time].median / other[time].median;
    const against = scene === otherScene ? labelOf(other) : otherScene;
    return {
      measure: `${scene}, ${TIMES[time]}: ${labelOf(mine)} / ${against}`,
      value: `${figure(ratio)}x`,
      target: `at most ${most}x`,
      met: ratio <= most,
    };
  });
  for (const [scene, field, measure, most] of [
    ['menu', 'drawCalls', 'Draw calls a frame in a still menu', 0],
    ['startup', 'kilobytes', 'Gzipped kB of JavaScript in a one-sprite game', 160],
    ['exactness', 'worst', 'Line spread on the worst screen, in percent', 2],
  ]) {
    const value = results[scene]?.find(ours)?.[field];
    if (value !== undefined)
      rows.push({ measure, value, target: `at most ${most}`, met: value <= most });
  }
  return rows;
}

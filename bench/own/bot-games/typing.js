// A typing game: words fall, and typing one and pressing Enter clears it. Five stages of eight
// words each. A long streak earns a frost, cast by entering "ice". Six crashes are planted in it.
import { clamp } from '../../../src/engine/index.ts';

const STAGES = [
  ['cat', 'sun', 'map', 'owl', 'fig', 'jam'],
  ['rain', 'moss', 'kite', 'drum', 'wolf', 'lamp'],
  ['river', 'cloud', 'amber', 'torch', 'plume', 'quilt'],
  ['lantern', 'harvest', 'compass', 'thimble', 'orchard'],
  ['labyrinth', 'telescope', 'avalanche', 'whirlpool'],
];
const QUOTA = 8;
const GROUND = 280;
const FIELD = { x: 140, y: 292, width: 200, height: 20 };

function rain(ctx) {
  const sky = {
    falling: [],
    line: '',
    stage: 0,
    cleared: 0,
    streak: 0,
    frosts: 0,
    frozen: 0,
    roofs: 5,
    untilNext: 30,
  };

  const spawn = () => {
    const gilded = sky.stage >= 3 && ctx.random.chance(0.25);
    sky.falling.push({
      text: ctx.random.pick(STAGES[sky.stage]),
      lane: ctx.random.int(0, 4),
      depth: 20,
      gilded,
    });
    sky.untilNext = 130 - 10 * sky.stage;
  };

  const cast = () => {
    // A frost is cast on an empty sky.
    if (!sky.falling.length) throw new Error('planted typing 4');
    sky.frosts--;
    sky.frozen = 240;
  };

  const clear = (word) => {
    sky.falling.splice(sky.falling.indexOf(word), 1);
    const hasTwin = sky.falling.some((other) => other.text === word.text);
    // From the second stage on, a word is cleared near the ground while its twin falls too.
    if (sky.stage >= 1 && hasTwin && word.depth > 200) throw new Error('planted typing 3');
    // A gilded word is cleared during a frost.
    if (word.gilded && sky.frozen) throw new Error('planted typing 5');
    if (word.gilded) sky.roofs = Math.min(5, sky.roofs + 1);
    if (++sky.streak % 6 === 0) sky.frosts++;
    if (++sky.cleared < QUOTA) return;
    sky.cleared = 0;
    if (sky.stage + 1 < STAGES.length) sky.stage++;
    else ctx.go('tally', { verdict: 'The sky is clear' });
  };

  const submit = () => {
    const entry = sky.line.trim();
    // The line holds nothing but spaces.
    if (sky.line && !entry) throw new Error('planted typing 1');
    sky.line = '';
    const word = sky.falling.find(({ text }) => text === entry);
    if (word) clear(word);
    else if (entry === 'ice' && sky.frosts) cast();
    else if (entry) {
      // A miss, with one word of the last stage to go.
      if (sky.stage === 4 && sky.cleared === QUOTA - 1) throw new Error('planted typing 6');
      sky.streak = 0;
    }
  };

  const take = (item) => {
    if (typeof item === 'string') {
      sky.line = (sky.line + item.toLowerCase().replace(/[^ -~]/g, '')).slice(0, 12);
    } else if (item.key === 'Backspace') {
      // Backspace on a full line.
      if (sky.line.length === 12) throw new Error('planted typing 2');
      sky.line = sky.line.slice(0, -1);
    } else if (item.key === 'Escape') sky.line = '';
    else if (item.key === 'Enter') submit();
  };

  return {
    state: sky,
    update() {
      ctx.input.typing(FIELD).typed.forEach(take);
      if (sky.frozen) {
        sky.frozen--;
        return;
      }
      if (--sky.untilNext <= 0) spawn();
      for (const word of sky.falling) word.depth += 0.4 + 0.06 * sky.stage;
      const landed = sky.falling.filter((word) => word.depth >= GROUND).length;
      if (!landed) return;
      sky.falling = sky.falling.filter((word) => word.depth < GROUND);
      sky.roofs = clamp(sky.roofs - landed, 0, 5);
      sky.streak = 0;
      if (!sky.roofs) ctx.go('tally', { verdict: `Flooded in stage ${sky.stage + 1}` });
    },
    draw(g) {
      g.rect({ x: 0, y: GROUND, width: 480, height: 4 }, sky.frozen ? 0x73eff7 : 0x38b764);
      for (const { text, lane, depth, gilded } of sky.falling) {
        g.text(text, { x: 20 + lane * 90, y: depth - 10 }, { color: gilded ? 0xffcd75 : 0xffffff });
      }
      g.rect(FIELD, 0x333c57);
      g.text([sky.line], { x: FIELD.x + 4, y: FIELD.y + 4 });
      g.text(`Stage ${sky.stage + 1}  Roofs ${sky.roofs}  "ice" ${sky.frosts}`, { x: 4, y: 0 });
    },
  };
}

function tally(ctx, { verdict }) {
  return {
    update() {
      if (ctx.input.pressed('again')) ctx.go('rain');
    },
    draw: (g) => g.text(`${verdict}. Press Enter.`, { x: 240, y: 150 }, { align: 'center' }),
  };
}

export default { id: 'typing', actions: { again: ['Enter'] }, scenes: { rain, tally } };

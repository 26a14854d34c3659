// A hand of cards. They glow under the pointer; drag one onto a slime, by mouse or finger, and it leaves a stain.
import { createPicker, direction, lerp, topmost, tween, updatePicker } from '../src/engine';
import type { Context, Draw, Point, Rect, Scene, Surface } from '../src/engine';

const SIZE = { width: 56, height: 76 };
const [GOLD, GOO] = [0xffe58a, 0x25604a];

interface Card extends Rect {
  rotation: number;
  power: number;
  face: Surface;
}

function drawFace(g: Draw, power: number): void {
  g.rect({ x: 0, y: 0, ...SIZE }, 0x46477a);
  g.rect({ x: 0, y: 0, ...SIZE }, 0x9fb0cf, { hollow: true, width: 2 });
  g.sprite('hero', { x: 28, y: 26 }, { origin: 'center', scale: 2 });
  g.text([`${power} to `, { sprite: 'slime' }], { x: 28, y: 50 }, { align: 'center' });
}

function drawArrow(g: Draw, from: Point, to: Point): void {
  const { x, y } = direction(from, to);
  const back = (along: number, aside: number): Point => ({
    x: to.x - x * along - y * aside,
    y: to.y - y * along + x * aside,
  });
  g.line(from, back(12, 0), 0xe8642c, { width: 4 });
  g.polygon([to, back(16, 9), back(12, 0), back(16, -9)], 0xe8642c);
}

function duel(ctx: Context): Scene {
  const hand = ctx.random.shuffle([1, 2, 3, 4, 5]).map((power): Card => {
    const face = ctx.surface(SIZE, (g) => drawFace(g, power));
    return { x: 212, y: 320, ...SIZE, rotation: 0, power, face };
  });
  const foes = [130, 302].map((x) => ({ x, y: 60, width: 48, height: 48, life: 7, squash: 0 }));
  const stains: (Point & { size: number })[] = [];
  const drawStain = (g: Draw, stain: (typeof stains)[number]): void =>
    g.ellipse(stain, { x: 2 * stain.size, y: stain.size }, GOO);
  const floor = ctx.surface(ctx, (g) => stains.forEach((stain) => drawStain(g, stain)));
  const picker = createPicker<Card>();
  const aimedAt = (): (typeof foes)[number] | undefined => topmost(foes, picker.pointer);

  function play(card: Card, foe: (typeof foes)[number]): void {
    const stain = { x: foe.x + ctx.random.int(0, 48), y: foe.y + 50, size: 4 + 2 * card.power };
    floor.paint((g) => drawStain(g, stain));
    stains.push(stain);
    hand.splice(hand.indexOf(card), 1);
    foe.life -= card.power;
    foe.squash = 1;
    if (foe.life <= 0) foes.splice(foes.indexOf(foe), 1);
    if (hand.length === 0 || foes.length === 0) ctx.after(90, () => ctx.go('duel'));
    ctx.run(tween(foe, { squash: 0 }, 40, 'elasticOut'));
    ctx.hitStop(6);
  }

  return {
    state: { hand, foes, stains, picker },
    update() {
      updatePicker(picker, ctx, hand);
      const foe = aimedAt();
      if (picker.dropped && foe) play(picker.dropped, foe);
      hand.forEach((card, at) => {
        const side = at - (hand.length - 1) / 2;
        card.x = lerp(card.x, 212 + 50 * side, 0.2);
        card.y = lerp(card.y, 226 + 4 * side * side, 0.2);
        card.rotation = lerp(card.rotation, 0.14 * side, 0.2);
      });
    },
    draw(g) {
      const middle = ({ x, y }: Card): Point => ({ x: x + 28, y: y + 38 });
      g.sprite(floor, { x: 0, y: 0 });
      for (const foe of foes) {
        const feet = { x: foe.x + 24, y: foe.y + 48 };
        const outline = picker.dragged && foe === aimedAt() ? GOLD : undefined;
        const scale = { x: 3 + foe.squash, y: 3 - foe.squash };
        g.sprite('slime', feet, { origin: 'bottom', scale, outline });
        g.text(`♥ ${foe.life}`, { x: feet.x, y: foe.y - 8 }, { align: 'center' });
      }
      for (const card of hand) {
        const outline = card === picker.hovered ? GOLD : undefined;
        g.sprite(card.face, middle(card), { origin: 'center', rotation: card.rotation, outline });
      }
      if (picker.dragged) drawArrow(g, middle(picker.dragged), picker.pointer);
      if (picker.hovered) g.cursor(picker.held ? 'grabbing' : 'grab');
    },
  };
}

export default { scenes: { duel } };

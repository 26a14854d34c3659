// A wave shooter: five waves of raiders that drop power-ups, then a mothership.
// It is written as classes that keep ctx in a field. Six crashes are planted in it.
import { clamp, overlaps, sin } from '../../../src/engine/index.ts';

const box = (x, y, width, height, more) => ({ x, y, width, height, ...more });
const GIFTS = { spread: 0xffcd75, shield: 0x41a6f6, bomb: 0xef7d57 };

class Ship {
  constructor(ctx) {
    Object.assign(this, box(232, 292, 16, 12), {
      ctx,
      hull: 5,
      bombs: 2,
      reload: 0,
      blink: 0,
      spread: 0,
      shield: false,
    });
  }
  fly(bolts) {
    const { input } = this.ctx;
    this.x = clamp(this.x + 3 * input.axis('left', 'right'), 0, 464);
    for (const timer of ['reload', 'blink', 'spread']) this[timer] = Math.max(0, this[timer] - 1);
    if (!input.down('fire') || this.reload) return;
    this.reload = 12;
    for (const dx of this.spread ? [-1, 0, 1] : [0])
      bolts.push(box(this.x + 7, this.y, 2, 6, { dx }));
  }
  hurt() {
    if (this.blink) return;
    if (this.shield) this.shield = false;
    else this.hull--;
    this.blink = 90;
  }
}

class Battle {
  constructor(ctx) {
    this.ctx = ctx;
    this.state = {
      ship: new Ship(ctx),
      raiders: [],
      bolts: [],
      flak: [],
      gifts: [],
      wave: 0,
      lull: 60,
      points: 0,
    };
  }
  nextWave() {
    const s = this.state;
    s.wave++;
    s.lull = 90;
    if (s.wave > 6) this.ctx.go('result', { points: s.points, won: true });
    else if (s.wave === 6)
      s.raiders.push(box(208, 30, 64, 24, { armor: 50, home: 208, age: 0, boss: true }));
    else
      for (let i = 0; i < 4 + 2 * s.wave; i++) {
        const home = 80 + (i % 6) * 60;
        s.raiders.push(
          box(home, 30 + Math.floor(i / 6) * 26, 20, 14, {
            armor: s.wave > 2 ? 2 : 1,
            home,
            age: 0,
          }),
        );
      }
  }
  bomb() {
    const { ship, raiders, flak, wave } = this.state;
    if (!ship.bombs) return;
    // A bomb goes off between waves, while fire is held.
    if (wave && !raiders.length && this.ctx.input.down('fire'))
      throw new Error('planted shooter 2');
    ship.bombs--;
    flak.length = 0;
    for (const raider of raiders) raider.armor -= raider.boss ? 6 : 1;
    // A bomb is what destroys the mothership.
    if (raiders.some((raider) => raider.boss && raider.armor <= 0))
      throw new Error('planted shooter 6');
  }
  collect({ kind }) {
    const { ship, wave } = this.state;
    // A shield is picked up over a shield.
    if (kind === 'shield' && ship.shield) throw new Error('planted shooter 3');
    // From wave 3 on, a gift is picked up while the ship blinks from a hit.
    if (wave >= 3 && ship.blink) throw new Error('planted shooter 4');
    if (kind === 'spread') ship.spread = 900;
    else if (kind === 'shield') ship.shield = true;
    else ship.bombs++;
  }
  attack(raider) {
    const { random } = this.ctx;
    const s = this.state;
    raider.x = raider.home + sin(raider.age++ / 60) * (raider.boss ? 150 : 50);
    if (random.chance(raider.boss ? 0.04 : 0.004))
      s.flak.push(box(raider.x + raider.width / 2, raider.y, 4, 4));
    const bolt = s.bolts.findIndex((shot) => overlaps(shot, raider));
    if (bolt >= 0) {
      const [{ dx }] = s.bolts.splice(bolt, 1);
      // A slanting bolt takes the mothership to exactly half its armor.
      if (raider.boss && dx && raider.armor === 26) throw new Error('planted shooter 5');
      raider.armor--;
    }
    if (raider.armor > 0) return true;
    s.points += raider.boss ? 500 : 10;
    if (random.chance(0.25))
      s.gifts.push(box(raider.x, raider.y, 10, 10, { kind: random.pick(Object.keys(GIFTS)) }));
    return false;
  }
  update() {
    const s = this.state;
    const { ship } = s;
    ship.fly(s.bolts);
    if (this.ctx.input.pressed('bomb')) {
      // The bomb key is pressed with none left, against the left wall.
      if (!ship.bombs && ship.x === 0) throw new Error('planted shooter 1');
      this.bomb();
    }
    for (const bolt of s.bolts) Object.assign(bolt, { x: bolt.x + bolt.dx, y: bolt.y - 6 });
    for (const thing of [...s.flak, ...s.gifts]) thing.y += 2;
    s.raiders = s.raiders.filter((raider) => this.attack(raider));
    if (s.flak.some((shot) => overlaps(shot, ship))) ship.hurt();
    for (const gift of s.gifts) if (overlaps(gift, ship)) this.collect(gift);
    s.bolts = s.bolts.filter((bolt) => bolt.y > 0);
    for (const list of ['flak', 'gifts'])
      s[list] = s[list].filter((thing) => thing.y < 320 && !overlaps(thing, ship));
    if (ship.hull <= 0) this.ctx.go('result', { points: s.points, won: false });
    else if (!s.raiders.length && --s.lull <= 0) this.nextWave();
  }
  draw(g) {
    const { ship, raiders, bolts, flak, gifts, wave, points } = this.state;
    if (ship.blink % 8 < 4) g.rect(ship, ship.shield ? GIFTS.shield : 0xffffff);
    for (const raider of raiders) g.rect(raider, 0xb13e53);
    for (const shot of [...bolts, ...flak]) g.rect(shot, 0xa7f070);
    for (const gift of gifts) g.rect(gift, GIFTS[gift.kind]);
    g.text(`Wave ${wave}  Hull ${ship.hull}  Bombs ${ship.bombs}  ${points}`, { x: 4, y: 4 });
  }
}

const result = (ctx, { points, won }) => ({
  update() {
    if (ctx.input.pressed('fire')) ctx.go('battle');
  },
  draw: (g) => g.text(`${won ? 'Victory' : 'Shot down'}: ${points}`, { x: 180, y: 150 }),
});

export default {
  id: 'shooter',
  actions: { left: ['ArrowLeft'], right: ['ArrowRight'], fire: ['Space'], bomb: ['KeyX'] },
  scenes: { battle: (ctx) => new Battle(ctx), result },
};

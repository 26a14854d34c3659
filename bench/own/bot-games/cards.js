// A deck battler played through menus: cross a map of fights and shops, then beat the Lich.
// The run lives in ctx.shared. Six crashes are planted in it.
import { button, createMenu, label, UI_ACTIONS } from '../../../src/engine/index.ts';

const CARDS = {
  Strike: { cost: 1, hit: 6 },
  Guard: { cost: 1, block: 5 },
  Bash: { cost: 2, hit: 13 },
  Venom: { cost: 1, poison: 4, price: 20 },
  Mend: { cost: 1, heal: 6, price: 20 },
  Insight: { cost: 0, draw: 2, price: 25 },
};
const FOES = {
  Rat: [18, 5],
  Bat: [14, 6],
  Wolf: [30, 8],
  Thief: [26, 7],
  Ogre: [48, 11],
  Lich: [70, 12],
};
const MAP = [
  ['Rat', 'Bat'],
  ['Wolf', 'Thief'],
  ['Shop', 'Wolf'],
  ['Ogre', 'Thief'],
  ['Shop', 'Camp'],
  ['Lich'],
];
const STARTER = ['Strike', 'Strike', 'Strike', 'Strike', 'Guard', 'Guard', 'Guard', 'Bash'];

const newRun = () => ({ life: 60, gold: 10, stop: 0, deck: [...STARTER] });
const runOf = (ctx) => ctx.shared('run', newRun);
const describe = (name) =>
  Object.entries(CARDS[name])
    .filter(([key]) => key !== 'price')
    .map((pair) => pair.join(' '))
    .join(', ');

function moveOn(ctx) {
  const run = runOf(ctx);
  run.stop++;
  if (run.stop < MAP.length) ctx.go('map');
  else ctx.go('ending', { won: true });
}

function map(ctx) {
  const run = runOf(ctx);
  function visit(place) {
    if (place === 'Shop') return ctx.go('shop');
    if (place !== 'Camp') return ctx.go('fight', { kind: place });
    run.life = Math.min(60, run.life + 25);
    moveOn(ctx);
  }
  const rows = MAP[run.stop].map((place) => button(place, () => visit(place)));
  return createMenu(ctx, [label(`Stop ${run.stop + 1} of 6, life ${run.life}`), ...rows]);
}

function fight(ctx, { kind }) {
  const run = runOf(ctx);
  const foe = { kind, vigor: FOES[kind][0], poison: 0, risen: false };
  const table = {
    foe,
    pile: ctx.random.shuffle([...run.deck]),
    hand: [],
    spent: [],
    energy: 3,
    block: 0,
    round: 1,
  };
  const threat = () => (table.round % 3 === 0 ? 0 : FOES[kind][1]);
  function deal(count) {
    for (let i = 0; i < count && table.hand.length < 6; i++) {
      if (!table.pile.length) table.pile = ctx.random.shuffle(table.spent.splice(0));
      if (table.pile.length) table.hand.push(table.pile.pop());
    }
  }
  function wound(amount, byPoison) {
    foe.vigor -= amount;
    if (foe.vigor > 0) return false;
    if (kind === 'Lich' && !foe.risen) {
      // Poison, not a blow, ends the Lich's first life.
      if (byPoison) throw new Error('planted cards 5');
      Object.assign(foe, { vigor: 35, poison: 0, risen: true });
      return false;
    }
    run.gold += 25;
    moveOn(ctx);
    return true;
  }
  function play(slot) {
    const card = CARDS[table.hand[slot]];
    if (!card || card.cost > table.energy) return;
    table.energy -= card.cost;
    const [name] = table.hand.splice(slot, 1);
    // Mend is played against the risen Lich with the last point of energy.
    if (card.heal && foe.risen && table.energy === 0) throw new Error('planted cards 6');
    // Insight draws from an empty pile.
    if (card.draw && !table.pile.length) throw new Error('planted cards 4');
    table.block += card.block ?? 0;
    foe.poison += card.poison ?? 0;
    run.life = Math.min(60, run.life + (card.heal ?? 0));
    deal(card.draw ?? 0);
    table.spent.push(name);
    // Bash takes the first foe to exactly 1.
    if (name === 'Bash' && run.stop === 0 && foe.vigor - card.hit === 1)
      throw new Error('planted cards 1');
    wound(card.hit ?? 0, false);
  }
  function endTurn() {
    // Two Guards are up on a turn when the foe rests.
    if (!threat() && table.block >= 10) throw new Error('planted cards 2');
    if (wound(foe.poison, true)) return;
    foe.poison = Math.max(0, foe.poison - 1);
    run.life -= Math.max(0, threat() - table.block);
    if (run.life <= 0) return ctx.go('ending', { won: false });
    table.spent.push(...table.hand.splice(0));
    Object.assign(table, { energy: 3, block: 0, round: table.round + 1 });
    deal(4);
  }
  deal(4);
  const slots = [0, 1, 2, 3, 4, 5].map((i) =>
    button(
      () => table.hand[i] ?? '-',
      () => play(i),
      () => (table.hand[i] ? describe(table.hand[i]) : ''),
    ),
  );
  const menu = createMenu(ctx, [...slots, button('End turn', endTurn)], { width: 260 });
  return {
    state: { table, cursor: menu.state },
    update: menu.update,
    draw(g) {
      g.text(`${kind} ${foe.vigor}, poison ${foe.poison}, will hit for ${threat()}`, {
        x: 8,
        y: 8,
      });
      g.text(`Life ${run.life}, block ${table.block}, energy ${table.energy}`, { x: 8, y: 300 });
      menu.draw(g);
    },
  };
}

function shop(ctx) {
  const run = runOf(ctx);
  function buy(name) {
    if (run.gold < CARDS[name].price) return;
    run.gold -= CARDS[name].price;
    run.deck.push(name);
  }
  function burn() {
    if (run.gold < 10) return;
    // A Guard is burnt when the deck has none left.
    if (!run.deck.includes('Guard')) throw new Error('planted cards 3');
    run.gold -= 10;
    run.deck.splice(run.deck.indexOf('Guard'), 1);
  }
  const wares = ['Venom', 'Mend', 'Insight'].map((name) =>
    button(name, () => buy(name), `${CARDS[name].price}`),
  );
  const purse = label(() => `${run.gold} gold, ${run.deck.length} cards`);
  return createMenu(ctx, [
    purse,
    ...wares,
    button('Burn a Guard', burn, '10'),
    button('Leave', () => moveOn(ctx)),
  ]);
}

function ending(ctx, { won }) {
  function again() {
    Object.assign(runOf(ctx), newRun());
    ctx.go('map');
  }
  return createMenu(ctx, [label(won ? 'The Lich is dust' : 'You fell'), button('Again', again)]);
}

export default { id: 'cards', actions: UI_ACTIONS, scenes: { map, fight, shop, ending } };

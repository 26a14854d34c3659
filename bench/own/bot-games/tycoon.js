// A market builder for the pointer: pick a tool, click a lot, and earn 1,500 coins in 20 days.
// Stalls trade by themselves, and a day lasts ten seconds. Six crashes are planted in it.
import { contains } from '../../../src/engine/index.ts';

const TRADES = {
  fruit: { price: 20, takings: 12, from: 1, tint: 0x38b764 },
  bakery: { price: 60, takings: 30, from: 3, tint: 0xef7d57 },
  jeweler: { price: 200, takings: 80, from: 8, tint: 0x41a6f6 },
};
const TOOLS = [...Object.keys(TRADES), 'upgrade', 'sell', 'loan', 'sleep'];
const DAY = 600;
const toolBox = (i) => ({ x: 8, y: 40 + i * 36, width: 110, height: 30 });
const lotBox = (i) => ({
  x: 140 + (i % 4) * 82,
  y: 50 + Math.floor(i / 4) * 82,
  width: 74,
  height: 74,
});
const opening = () => ({
  coins: 50,
  debt: 0,
  day: 1,
  clock: 0,
  tool: 'fruit',
  lots: Array(12).fill(null),
});
const isFair = (town) => town.day % 7 === 0;

function useTool(town, i) {
  const stall = town.lots[i];
  const trade = TRADES[town.tool];
  if (trade && !stall && town.coins >= trade.price) {
    town.coins -= trade.price;
    town.lots[i] = { trade: town.tool, tier: 1, opened: town.day };
  } else if (stall && town.tool === 'upgrade') {
    const cost = TRADES[stall.trade].price * stall.tier;
    if (town.coins < cost) return;
    // A bakery at the top tier is upgraded again.
    if (stall.tier === 3 && stall.trade === 'bakery') throw new Error('planted tycoon 3');
    if (stall.tier === 3) return;
    town.coins -= cost;
    stall.tier++;
  } else if (stall && town.tool === 'sell') {
    // The only stall is sold on the day it opened.
    if (stall.opened === town.day && town.lots.filter(Boolean).length === 1)
      throw new Error('planted tycoon 1');
    // An upgraded jeweler is sold during a fair.
    if (stall.trade === 'jeweler' && stall.tier > 1 && isFair(town))
      throw new Error('planted tycoon 5');
    town.coins += (TRADES[stall.trade].price * stall.tier) / 2;
    town.lots[i] = null;
  }
}

function closeDay(ctx, town) {
  const stalls = town.lots.filter(Boolean);
  // A fair ends with every lot taken.
  if (isFair(town) && stalls.length === 12) throw new Error('planted tycoon 4');
  const sum = stalls.reduce((all, { trade, tier }) => all + TRADES[trade].takings * tier, 0);
  const takings = Math.round(sum * (isFair(town) ? 2 : ctx.random.range(0.8, 1.2)));
  const repaid = Math.min(town.debt, takings, 10);
  town.coins += takings - repaid;
  town.debt -= repaid;
  town.clock = 0;
  if (town.day === 20) {
    // The season is won with a loan still running.
    if (town.coins >= 1500 && town.debt) throw new Error('planted tycoon 6');
    ctx.go('ledger', {
      heading: town.coins >= 1500 ? 'The market is yours' : 'The lease is lost',
      last: true,
    });
  } else ctx.go('ledger', { heading: `Day ${town.day++} took ${takings}`, last: false });
}

function choose(ctx, town, tool) {
  if (tool === 'sleep') closeDay(ctx, town);
  else if (tool === 'loan') {
    // A second loan is asked for when the first is partly repaid.
    if (town.debt > 0 && town.debt < 60) throw new Error('planted tycoon 2');
    if (town.debt) return;
    town.coins += 50;
    town.debt = 60;
  } else if (town.day >= (TRADES[tool]?.from ?? 1)) town.tool = tool;
}

function market(ctx) {
  const town = ctx.shared('town', opening);
  return {
    update() {
      const { pointer } = ctx.input;
      if (++town.clock >= DAY) return closeDay(ctx, town);
      if (!pointer.pressed) return;
      const tool = TOOLS.find((_, i) => contains(toolBox(i), pointer));
      const lot = town.lots.findIndex((_, i) => contains(lotBox(i), pointer));
      if (tool) choose(ctx, town, tool);
      else if (lot >= 0) useTool(town, lot);
    },
    draw(g) {
      g.text(
        `Day ${town.day}/20${isFair(town) ? ' (fair)' : ''}  Coins ${town.coins}/1500  Debt ${town.debt}`,
        { x: 8, y: 8 },
      );
      g.rect({ x: 8, y: 28, width: 1 + (460 * town.clock) / DAY, height: 3 }, 0xffcd75);
      TOOLS.forEach((tool, i) => {
        const { price = '', from = 1 } = TRADES[tool] ?? {};
        g.rect(toolBox(i), tool === town.tool ? 0x3b5dc9 : 0x333c57);
        g.text(town.day < from ? `From day ${from}` : `${tool} ${price}`, {
          x: 14,
          y: toolBox(i).y + 8,
        });
      });
      town.lots.forEach((stall, i) => {
        g.rect(lotBox(i), stall ? TRADES[stall.trade].tint : 0x29366f);
        if (stall) g.text(`${stall.trade} ${stall.tier}`, lotBox(i));
      });
    },
  };
}

function ledger(ctx, { heading, last }) {
  const town = ctx.shared('town', opening);
  return {
    update() {
      if (!ctx.input.pressed('click')) return;
      if (last) Object.assign(town, opening());
      ctx.go('market');
    },
    draw: (g) => g.text(`${heading}. Click to go on.`, { x: 240, y: 150 }, { align: 'center' }),
  };
}

export default { id: 'tycoon', actions: { click: ['MouseLeft'] }, scenes: { market, ledger } };

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const summarize = (values) => ({
  median: median(values),
  least: Math.min(...values),
  most: Math.max(...values),
});

/** The range as a share of the mean. */
export const spread = (values) =>
  (Math.max(...values) - Math.min(...values)) / (values.reduce((a, b) => a + b) / values.length);

/** The order of turns in a round. It rotates, so that nobody always goes first. */
export const turns = (items, round) => items.map((_, at) => items[(at + round) % items.length]);

/** Does untimed work for each item, two at a time, since loading a page is mostly waiting. */
export async function inPairs(items, work) {
  const queue = [...items];
  async function worker() {
    while (queue.length > 0) await work(queue.shift());
  }
  await Promise.all([worker(), worker()]);
}

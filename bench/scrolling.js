// Scrolls up, a step each frame, until the imported message with this number is on the screen.

async ({ goal, step }) => {
  const view = document.querySelector(".scroller");
  const topOf = (bubble) => bubble.getBoundingClientRect().top;
  const most = { nodes: 0, messages: 0, shift: 0 };
  let [oldest, loadedAt] = [null, 0];
  for (;;) {
    view.scrollTop -= step;
    const bubbles = [...view.querySelectorAll("[data-order] > .bubble")];
    const seen = bubbles
      .map((bubble) => [bubble, bubble.getBoundingClientRect()])
      .filter(([, { top, bottom }]) => bottom > 0 && top < innerHeight);
    const now = await stopwatch.until(() => true);
    for (const [bubble, { top }] of seen) {
      const shift = bubble.isConnected ? Math.abs(topOf(bubble) - top) : Infinity;
      most.shift = Math.max(most.shift, shift);
    }
    if (bubbles[0] !== oldest) {
      [oldest, loadedAt] = [bubbles[0], now];
      most.nodes = Math.max(most.nodes, document.evaluate("count(//node())", document).numberValue);
      most.messages = Math.max(most.messages, view.querySelectorAll("[data-order]").length);
    }
    const number = seen[0][0].parentElement.dataset.id.match(/^m(\d+)$/)?.[1];
    if (Number(number) <= goal) return most;
    if (now - loadedAt > 60_000) throw new Error("No older messages came");
  }
};

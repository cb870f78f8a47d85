/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// A button in the next row is never further off in the page's order, and a map can have thousands.
const NEIGHBOURS = 8;

/**
 * Makes a grid of buttons one stop for the Tab key, in which the arrows move.
 * @param {HTMLButtonElement[]} buttons In reading order.
 * @param {HTMLButtonElement | undefined} first The one that Tab comes to.
 */
export function moveByArrows(buttons, first) {
  const usable = buttons.filter((button) => !button.disabled);
  let stop = first && !first.disabled ? first : usable[0];
  usable.forEach((button, index) => {
    button.tabIndex = button === stop ? 0 : -1;
    button.addEventListener("focus", () => {
      stop.tabIndex = -1;
      (stop = button).tabIndex = 0;
    });
    button.addEventListener("keydown", (event) => {
      if (!Object.hasOwn(ARROWS, event.key)) return;
      event.preventDefault();
      const near = usable.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
      nearestTowards(ARROWS[event.key], button, near)?.focus();
    });
  });
}

/**
 * @param {number[]} direction
 * @param {HTMLElement} from
 * @param {HTMLElement[]} others
 */
function nearestTowards([dx, dy], from, others) {
  const start = from.getBoundingClientRect();
  const ahead = others.flatMap((other) => {
    const { x, y } = other.getBoundingClientRect();
    const along = (x - start.x) * dx + (y - start.y) * dy;
    const aside = Math.abs((x - start.x) * dy + (y - start.y) * dx);
    return along > start.width / 2 ? [{ other, distance: along + aside * NEIGHBOURS }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance).at(0)?.other;
}

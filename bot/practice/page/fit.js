// Keep the board, with the clock above and the buttons below, inside the window.

import { PITCH } from "./board.js";
import { byId } from "./common.js";

const LARGEST_TILE = 96;
const SMALLEST_TILE = 12;
const EDGE = 8;

// The size and place that the address asks for hold as far as they fit.
export function fitStage(view, wanted) {
  const stage = byId("stage");
  if (stage.hidden) return;
  const { clientWidth, clientHeight } = document.documentElement;
  const top = byId("notice").offsetHeight;
  // In a low window the clock and the buttons stand beside the board.
  stage.classList.toggle("wide", clientHeight - top < 480 && clientWidth > 1.5 * (clientHeight - top));
  const [rows, columns] = view.size.map((count) => (count - 1) * PITCH + 1);
  const around = () => {
    const board = view.root.getBoundingClientRect();
    const parts = [...stage.children].map((part) => part.getBoundingClientRect());
    const beyond = (edge, sign) => EDGE + Math.max(0, ...parts.map((part) => sign * (part[edge] - board[edge])));
    return { above: top + beyond("top", -1), below: beyond("bottom", 1), before: beyond("left", -1), after: beyond("right", 1), board };
  };
  view.resize(wanted.tile ?? LARGEST_TILE);
  const first = around();
  const sides = stage.classList.contains("wide") ? first.before + first.after : 2 * EDGE;
  const room = Math.min((clientWidth - sides) / columns, (clientHeight - first.above - first.below) / rows);
  if (room < view.side) view.resize(Math.max(SMALLEST_TILE, Math.floor(room - 0.5)));

  const { above, below, before, after, board } = around();
  const place = (asked, low, high) => `${Math.round(Math.max(low, Math.min(asked ?? (low + high) / 2, high)))}px`;
  stage.style.left = place(wanted.x, before, clientWidth - board.width - after);
  stage.style.top = place(wanted.y, above, clientHeight - board.height - below);
}

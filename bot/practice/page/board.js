// A board on the page: its tiles, where they are, and the path drawn over them.

import { element } from "./common.js";

const PITCH = 1.12;

export const touches = (a, b) => Math.max(Math.abs(a.cell[0] - b.cell[0]), Math.abs(a.cell[1] - b.cell[1])) === 1;

export class BoardView {
  constructor(root, deal, side) {
    Object.assign(this, { root, side, pitch: Math.round(side * PITCH), size: [...deal.size] });
    root.classList.add("board");
    this.tiles = deal.tiles.map((tile) => ({ ...tile, place: [...tile.cell], node: drawTile(tile) }));
    root.append(...this.tiles.map((tile) => tile.node));
    this.arrange();
  }

  arrange() {
    const [height, width] = this.size.map((count) => `${(count - 1) * this.pitch + this.side}px`);
    Object.assign(this.root.style, { width, height });
    this.root.style.setProperty("--tile", `${this.side}px`);
    for (const { node, place } of this.tiles) {
      Object.assign(node.style, { top: `${place[0] * this.pitch}px`, left: `${place[1] * this.pitch}px` });
    }
  }

  rotate() {
    for (const tile of this.tiles) tile.place = [tile.place[1], this.size[0] - 1 - tile.place[0]];
    this.size.reverse();
    this.arrange();
  }

  centre(tile) {
    return [tile.place[1] * this.pitch + this.side / 2, tile.place[0] * this.pitch + this.side / 2];
  }

  // The tile whose inscribed circle holds the point, and how far from its centre that is, in sides.
  hit(clientX, clientY) {
    const box = this.root.getBoundingClientRect();
    for (const tile of this.tiles) {
      const [x, y] = this.centre(tile);
      const reach = Math.hypot(clientX - box.left - x, clientY - box.top - y) / this.side;
      if (reach <= 0.5) return { tile, reach };
    }
    return null;
  }

  tilesOf(path) {
    return path.map((cell) => this.tiles.find((tile) => String(tile.cell) === String(cell)));
  }

  draw(path) {
    for (const tile of this.tiles) tile.node.classList.toggle("held", path.includes(tile));
    this.root.querySelector("polyline").setAttribute("points", path.map((tile) => this.centre(tile)).join(" "));
  }
}

function drawTile({ text, value, badge }) {
  const node = element("div", "tile", text.toUpperCase());
  if (value) node.append(element("span", "value", value));
  if (badge) {
    node.classList.add("bonus");
    node.style.setProperty("--badge", `rgb(${badge.colour ?? [60, 160, 90]})`);
    node.append(element("span", "badge", badge.label));
  }
  node.style.setProperty("--delay", `${Math.random() * 0.15}s`);
  node.style.setProperty("--spin", `${Math.random() * 80 - 40}deg`);
  return node;
}

// Turn pointer moves and keys into paths, by the real game's rules.

import { touches } from "./board.js";

const TAKE_BACK = 0.3; // of a side, from the centre of the last tile but one

export class Tracer {
  path = [];
  holding = false;

  constructor(round) {
    this.round = round;
  }

  begin(tile) {
    if (this.round.phase !== "play") return;
    this.holding = true;
    this.set([tile]);
  }

  reach(tile, distance = 0) {
    if (!this.holding) return;
    if (tile === this.path.at(-2) && distance <= TAKE_BACK) this.set(this.path.slice(0, -1));
    else if (!this.path.includes(tile)) this.set([...this.path, ...this.runTo(tile)]);
  }

  end() {
    if (this.holding) this.round.submit(this.path);
    this.drop();
  }

  drop() {
    this.holding = false;
    this.path = [];
    this.round.view.draw([]);
  }

  set(path) {
    this.path = path;
    this.round.preview(path);
  }

  // Skipped tiles are filled in by the shortest run of unused ones.
  runTo(goal) {
    const runs = new Map([[this.path.at(-1), []]]);
    for (const [tile, run] of runs) {
      if (tile === goal) return run;
      for (const next of this.round.view.tiles) {
        if (touches(tile, next) && !runs.has(next) && !this.path.includes(next)) runs.set(next, [...run, next]);
      }
    }
    return [];
  }
}

export function listenToPointer(round, signal) {
  const { tracer, view } = round;
  const on = (target, type, act) =>
    target.addEventListener(type, (event) => event.isPrimary && act(view.hit(event.clientX, event.clientY), event), { signal });
  on(view.root, "pointerdown", (hit, event) => hit && event.button === 0 && tracer.begin(hit.tile));
  on(view.root, "pointermove", (hit) => hit && tracer.reach(hit.tile, hit.reach));
  on(window, "pointerup", () => tracer.end());
  on(window, "pointercancel", () => tracer.drop());
}

export function listenToKeys(round) {
  let typed = "";
  addEventListener("pointerdown", () => (typed = ""));
  addEventListener("keydown", (event) => {
    if (round.phase !== "play" || round.tracer.holding || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" && typed) {
      event.preventDefault();
      round.submit(bestPath(round, typed));
      round.view.draw([]);
      typed = "";
      return;
    }
    if (event.key === "Backspace") typed = typed.slice(0, -1);
    else if (event.key === "Escape") typed = "";
    else if (/^\p{L}$/u.test(event.key) && bestPath(round, typed + event.key.toLowerCase()).length) {
      typed += event.key.toLowerCase();
    } else return;
    round.preview(bestPath(round, typed));
  });
}

function bestPath(round, word) {
  let best = [];
  const extend = (path, rest) => {
    if (!rest) {
      if (!best.length || round.scoreOf(path) > round.scoreOf(best)) best = path;
      return;
    }
    for (const tile of round.view.tiles) {
      if (rest.startsWith(tile.text) && !path.includes(tile) && (!path.length || touches(path.at(-1), tile))) {
        extend([...path, tile], rest.slice(tile.text.length));
      }
    }
  };
  extend([], word);
  return best;
}

// One round: countdown, play, falling tiles. Each path also goes to the server, which judges it again.

import { BoardView } from "./board.js";
import { ask, byId, notify, show } from "./common.js";
import { Tracer, listenToKeys, listenToPointer } from "./input.js";
import { showResults } from "./results.js";

const COUNTDOWN_SECONDS = 4;
const RESULTS_DELAY_MS = 2000;
const PRAISE = ["Nice!", "Sharp!", "Superb!", "Brilliant!"];

const spell = (path) => path.map((tile) => tile.text).join("");
const seconds = (time = performance.now()) => (performance.timeOrigin + time) / 1000;

export class Round {
  found = new Map();
  rejected = new Map();
  rivalWords = [];
  unsent = { paths: [], events: [] };
  sending = Promise.resolve();
  pointer = new AbortController();

  constructor(deal, settings) {
    this.deal = deal;
    this.valid = new Set(deal.words.map((word) => word.word));
    const room = Math.min((innerWidth - 30) / deal.size[1], (innerHeight - 290) / deal.size[0]) / 1.12;
    const side = Number(settings.get("tile")) || Math.max(30, Math.min(96, Math.floor(room)));
    this.view = new BoardView(byId("board"), deal, side);
    this.tracer = new Tracer(this);
    if (settings.has("x") && settings.has("y")) this.place(Number(settings.get("x")), Number(settings.get("y")));
    byId("rival").style.visibility = deal.level ? "" : "hidden";
    byId("rival-name").textContent = deal.level ?? "";
  }

  start() {
    listenToPointer(this, this.pointer.signal);
    listenToKeys(this);
    for (const type of ["pointerdown", "pointerup"]) {
      addEventListener(type, (event) => this.log(type, { on: event.target.closest?.("[id]")?.id }, event.timeStamp), true);
    }
    byId("rotate").onclick = () => this.rotate();
    byId("finish").onclick = () => this.finish();
    this.startsAt = seconds() + COUNTDOWN_SECONDS;
    this.view.root.classList.add("waiting");
    this.enter("countdown");
    show("stage");
    this.tick();
    setInterval(() => this.tick(), 50);
    setInterval(() => this.send(), 400);
  }

  place(x, y) {
    byId("stage").classList.add("placed");
    Object.assign(byId("stage").style, { left: `${x}px`, top: `${y}px` });
  }

  rotate() {
    this.tracer.drop();
    this.view.rotate();
    byId("rotate").blur();
  }

  enter(phase) {
    this.phase = document.body.dataset.phase = phase;
    this.log("phase");
  }

  tick() {
    const elapsed = seconds() - this.startsAt;
    if (this.phase === "countdown") {
      setText("pill", elapsed < 0 ? `Starts in ${Math.ceil(-elapsed)}` : "");
      if (elapsed >= 0) {
        this.view.root.classList.remove("waiting");
        this.enter("play");
      }
    }
    if (this.phase !== "countdown" && this.phase !== "play") return;
    const left = Math.ceil(this.deal.seconds + this.deal.secondsPerWord * this.found.size - Math.max(elapsed, 0));
    setText("clock", `${Math.floor(Math.max(left, 0) / 60)}:${String(Math.max(left, 0) % 60).padStart(2, "0")}`);
    this.advanceRival(elapsed);
    if (left <= 0) this.finish();
  }

  advanceRival(elapsed) {
    this.rivalWords = this.deal.opponent.filter((move) => move.at <= elapsed);
    setText("rival-score", this.rivalWords.reduce((sum, move) => sum + move.score, 0));
  }

  scoreOf(path) {
    const points = path.reduce((sum, tile) => sum + tile.points, 0);
    return path.reduce((total, tile) => total * tile.times, points) + this.deal.lengthPoints[spell(path).length];
  }

  preview(path) {
    this.view.draw(path);
    Object.assign(byId("pill"), { textContent: spell(path).toUpperCase(), className: "" });
  }

  submit(path) {
    if (this.phase !== "play") return;
    const word = spell(path);
    const entry = { word, score: this.scoreOf(path), path: path.map((tile) => tile.cell) };
    this.unsent.paths.push({ path: entry.path, at: seconds() });
    const verdict = this.found.has(word) ? "repeat" : this.valid.has(word) ? "accepted" : "rejected";
    byId("pill").className = verdict;
    if (verdict === "rejected" && word.length >= this.deal.minLength) this.rejected.set(word, entry);
    if (verdict !== "accepted") return;
    this.found.set(word, entry);
    setText("pill", `${word.toUpperCase()} +${entry.score}`);
    setText("score", [...this.found.values()].reduce((sum, found) => sum + found.score, 0));
    if (word.length >= 5) this.praise(word.length);
  }

  praise(length) {
    const praise = byId("praise");
    praise.textContent = PRAISE[Math.min(length - 5, PRAISE.length - 1)];
    praise.style.opacity = 1;
    clearTimeout(this.praiseTimer);
    this.praiseTimer = setTimeout(() => (praise.style.opacity = 0), 1000);
    if (length >= 7 && !this.view.root.classList.contains("shaking")) {
      this.view.root.classList.add("shaking");
      setTimeout(() => this.view.root.classList.remove("shaking"), 300);
    }
  }

  finish() {
    if (this.phase !== "play") return;
    this.advanceRival(Infinity); // ending early does not cut the opponent short
    this.tracer.drop();
    this.enter("falling");
    byId("praise").hidden = true;
    this.view.root.classList.add("falling");
    setTimeout(() => {
      showResults(this);
      this.enter("results");
    }, RESULTS_DELAY_MS);
  }

  log(type, details = {}, time = undefined) {
    this.unsent.events.push({ type, phase: this.phase, at: seconds(time), ...details });
  }

  send() {
    const batch = this.unsent;
    if (!batch.paths.length && !batch.events.length) return;
    this.unsent = { paths: [], events: [] };
    // One after another, because the first path of a word is the one that counts.
    this.sending = this.sending.then(() => ask("paths", { id: this.deal.id, ...batch })).catch((error) => notify(error.message));
  }
}

function setText(id, text) {
  if (byId(id).textContent !== String(text)) byId(id).textContent = text;
}

// The list of words. Only the rows in view exist, so that thousands scroll as smoothly as ten.

import { byId, element, setText, total } from "./common.js";
import { board, changed, onChange, prefs, solution } from "./state.js";
import { choose, doneWords, listedWords, presentWord, toggleTick } from "./words.js";

const ROW = 40; // pixels
const SPARE_ROWS = 8;
const [list, rows] = [byId("list"), byId("rows")];
let scrolledTo;

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function row(word, index, isPresent, count) {
  const node = element("div", "entry");
  Object.assign(node, { id: `entry-${index}`, role: "option", ariaSelected: isPresent, ariaChecked: doneWords().has(word.word) });
  Object.assign(node, { ariaPosInSet: index + 1, ariaSetSize: count });
  node.style.top = `${index * ROW}px`;
  const swaps = word.swaps.length ? counted(word.swaps.length, "swap") : "";
  node.append(element("span", "box"), element("span", "text", word.word), element("small", "", swaps), element("span", "score", word.score));
  node.onclick = (event) => (event.target.matches(".box") ? toggleTick(word) : choose(word));
  return node;
}

// Rows that stay in view are kept as they are.
function drawRows() {
  if (!board?.places || prefs.mode !== "words") return;
  const [words, present] = [listedWords(), presentWord()];
  const first = Math.max(Math.floor(list.scrollTop / ROW) - SPARE_ROWS, 0);
  const end = Math.min(first + Math.ceil(list.clientHeight / ROW) + 2 * SPARE_ROWS, words.length);
  for (const node of [...rows.children]) if (node.ariaPosInSet <= first || node.ariaPosInSet > end) node.remove();
  for (let index = first; index < end; index++) {
    const there = rows.children[index - first] ?? null;
    if (there?.id !== `entry-${index}`) rows.insertBefore(row(words[index], index, words[index] === present, words.length), there);
  }
}

function draw() {
  rows.replaceChildren();
  if (!board?.places || prefs.mode !== "words") return;
  const [words, present] = [listedWords(), presentWord()];
  const index = words.indexOf(present);
  rows.style.height = `${words.length * ROW}px`;
  if (scrolledTo !== `${index} ${present?.word}`) {
    const lowest = Math.min((index + 3) * ROW - list.clientHeight, index * ROW); // the next two words show too
    list.scrollTop = Math.max(Math.min(list.scrollTop, index * ROW), lowest);
    scrolledTo = `${index} ${present?.word}`;
  }
  list.setAttribute("aria-activedescendant", `entry-${index}`);
  drawRows();
  const all = solution?.words ?? [];
  const prefix = words.length < all.length ? `${words.length.toLocaleString("en")} of ` : solution?.isBestOnly ? "The best " : "";
  setText("count", solution ? `${prefix}${counted(all.length, "word")}, ${counted(total(words), "point")}` : "");
  byId("filter").value = board.letters;
  byId("order").value = prefs.order;
  byId("hide-ticked").checked = prefs.hidesTicked;
  byId("tile-filter").hidden = !board.tile;
  setText("tile-filter", "All tiles");
}

function fromTheTop(change) {
  return (event) => {
    change(event.target);
    board.word = null;
    changed();
  };
}

list.style.setProperty("--row", `${ROW}px`);
list.onscroll = drawRows;
new ResizeObserver(drawRows).observe(list);
byId("filter").oninput = fromTheTop((input) => (board.letters = input.value));
byId("order").onchange = fromTheTop((select) => (prefs.order = select.value));
byId("tile-filter").onclick = fromTheTop(() => ((board.tile = null), list.focus()));
byId("hide-ticked").onchange = (event) => ((prefs.hidesTicked = event.target.checked), changed());
onChange(draw);

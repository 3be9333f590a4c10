// What the present word means, and taking it out of the word list.

import { ask, byId, element, setText } from "./common.js";
import { board, changed, onChange, prefs, report, solution, solve } from "./state.js";
import { neighbour, presentWord } from "./words.js";

let defined;

async function define(word, lang) {
  const key = (defined = word && `${lang} ${word}`);
  setText("definition", "");
  byId("wiktionary").removeAttribute("href");
  if (!word) return;
  const { definitions, link } = await ask("define", { word, lang });
  if (key !== defined) return;
  setText("definition", definitions.join("\n") || `The coach has no definition of “${word}”. Wiktionary may.`);
  byId("wiktionary").href = link;
}

async function refuse() {
  const { dictionary, lang } = solution.used;
  const [refused, next] = [{ word: presentWord().word, dictionary, lang, board: board.id }, neighbour(1)];
  await ask("refuse", refused);
  prefs.refused = [...prefs.refused.filter((one) => one.word !== refused.word || one.dictionary !== dictionary), refused];
  board.word = next?.word;
  await solve();
}

async function restore(refused) {
  await ask("restore", refused);
  prefs.refused = prefs.refused.filter((one) => one !== refused);
  if (board) board.word = refused.word;
  changed();
  await solve();
}

function refusedRow(refused) {
  const row = element("li", "", `${refused.word} (${refused.dictionary})`);
  row.append(Object.assign(element("button", "link", "Put back"), { type: "button", onclick: () => restore(refused).catch(report) }));
  return row;
}

function draw() {
  const [word, last] = [board?.places ? presentWord()?.word : undefined, prefs.refused.at(-1)];
  if (defined !== (word && `${solution.used.lang} ${word}`)) define(word, solution?.used.lang).catch(report);
  byId("meaning").hidden = !word;
  byId("undo").hidden = !last || last.board !== board?.id;
  setText("undo-text", last ? `Removed “${last.word}” from the list ${last.dictionary}.` : "");
  byId("refused").hidden = !last;
  byId("refused-words").replaceChildren(...prefs.refused.map(refusedRow).reverse());
}

byId("refuse").onclick = () => refuse().catch(report);
byId("undo-last").onclick = () => restore(prefs.refused.at(-1)).then(() => byId("refuse").focus(), report);
addEventListener("serverback", () => (defined = null));
onChange(draw);

// The results screen: who won, and word lists that draw their paths.

import { BoardView } from "./board.js";
import { ask, byId, element, notify, show } from "./common.js";

const MISSED_SHOWN = 30;
const total = (words) => words.reduce((sum, word) => sum + word.score, 0);
const bestFirst = (words) => [...words].sort((a, b) => b.score - a.score);

export function showResults(round) {
  const { deal } = round;
  const yours = bestFirst(round.found.values());
  const missed = deal.words.filter((word) => !round.found.has(word.word)).slice(0, MISSED_SHOWN);
  const [score, rivalScore, maximum] = [yours, round.rivalWords, deal.words].map(total);
  const outcome = score > rivalScore ? "You win" : score < rivalScore ? "The computer wins" : "A draw";
  byId("verdict").textContent = deal.level ? outcome : "Round over";
  byId("totals").textContent =
    `You scored ${score} of ${maximum} (${Math.round((100 * score) / Math.max(maximum, 1))}%).` +
    (deal.level ? ` The ${deal.level} opponent scored ${rivalScore}.` : "");

  const view = new BoardView(byId("review"), deal, Math.floor(300 / Math.max(...deal.size)));
  const fill = (id, words, row) => {
    byId(id).replaceChildren(...words.map(row));
    byId(id).parentElement.hidden = !words.length;
  };
  fill("your-words", yours, (word) => wordRow(view, word, word.score));
  fill("rival-words", bestFirst(round.rivalWords), (word) => wordRow(view, word, word.score));
  fill("missed-words", missed, (word) => wordRow(view, word, word.score));
  fill("rejected-words", [...round.rejected.values()], (word) => rejectedRow(view, word));
  byId("lists").querySelector("#missed-words .word, #your-words .word")?.click();

  const go = (change) => () => {
    const settings = new URLSearchParams(location.search);
    change(settings);
    location.assign(`?${settings}`);
  };
  byId("again").onclick = go((settings) => settings.set("seed", ""));
  byId("to-menu").onclick = go((settings) => settings.delete("seed"));
  byId("replay").onclick = () => location.reload();
  show("results");
}

function wordRow(view, word, note) {
  const button = element("button", "word", word.word);
  button.append(element("small", "", note));
  button.onclick = () => {
    document.querySelector(".chosen")?.classList.remove("chosen");
    button.classList.add("chosen");
    view.draw(view.tilesOf(word.path));
  };
  const row = element("li", "");
  row.append(button);
  return row;
}

function rejectedRow(view, word) {
  const add = element("button", "add", "Add");
  add.title = "Add to your dictionary";
  add.onclick = () =>
    ask("word", { word: word.word }).then(
      () => Object.assign(add, { textContent: "Added", disabled: true }),
      (error) => notify(error.message),
    );
  const row = wordRow(view, word, "");
  row.append(add);
  return row;
}

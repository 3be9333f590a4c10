// The address holds every setting. With a seed, even an empty one, it starts a round; without, the menu.

import { ask, byId, notify, show } from "./common.js";
import { Round } from "./round.js";

const THEMES = ["harbour", "paper", "dark"];
const SIZES = ["3x3", "4x4", "5x5", "6x6"];
const settings = new URLSearchParams(location.search);

async function showMenu() {
  const choices = await ask("choices");
  const menu = byId("menu");
  const offer = (name, entries, fallback) => {
    menu.elements[name].replaceChildren(...entries.map(([value, text]) => new Option(text, value)));
    menu.elements[name].value = entries.some(([value]) => value === settings.get(name)) ? settings.get(name) : fallback;
  };
  const plain = (values) => [...new Set(values)].map((value) => [value, value]);
  const others = Object.entries(choices.games).filter(([, name]) => name !== choices.defaultGame);
  offer("level", [...plain(choices.levels), ["", "none"]], "medium");
  offer("game", [["", choices.defaultGame], ...others], "");
  offer("size", plain([...SIZES, settings.get("size") ?? "4x4"]), "4x4");
  offer("theme", plain(THEMES), THEMES[0]);
  menu.elements.theme.onchange = (event) => (document.documentElement.dataset.theme = event.target.value);
  menu.onsubmit = (event) => {
    event.preventDefault();
    for (const [name, value] of new FormData(menu)) settings.set(name, value);
    settings.set("seed", "");
    location.assign(`?${settings}`);
  };
  show("menu");
}

async function startRound() {
  const deal = await ask("start", Object.fromEntries(settings));
  settings.set("seed", deal.seed);
  history.replaceState(null, "", `?${settings}`);
  const round = new Round(deal, settings);
  round.start();
  document.dispatchEvent(new CustomEvent("round", { detail: round }));
}

document.documentElement.dataset.theme = settings.get("theme") ?? THEMES[0];
try {
  await (settings.has("seed") ? startRound() : showMenu());
} catch (error) {
  notify(error.message);
  await showMenu().catch(() => {});
}

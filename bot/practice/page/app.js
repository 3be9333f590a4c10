// The address holds every setting. With a seed, even an empty one, it starts a round; without, the menu.

import { ask, byId, notify, setNotice, show } from "./common.js";
import { Round } from "./round.js";

const THEMES = ["harbour", "paper", "dark"];
const SIZES = ["3x3", "4x4", "5x5", "6x6"];
const settings = new URLSearchParams(location.search);
for (const name of ["game", "level", "size", "theme", "mouse", "tiles"]) {
  if (settings.has(name)) settings.set(name, settings.get(name).trim().toLowerCase());
}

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
  offer("size", plain([...SIZES, settings.get("size") || "4x4"]), "4x4");
  offer("mouse", [["drag", "drag over the tiles"], ["click", "click each tile"]], "drag");
  offer("tiles", [["stay", "stay"], ["fall", "fall after a word"]], "stay");
  offer("theme", plain(THEMES), THEMES[0]);
  menu.elements.tiles.onchange = () => (menu.elements.level.disabled = menu.elements.tiles.value === "fall");
  menu.elements.tiles.onchange();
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

// Each bad setting is named and dropped, so that the menu's Play works.
async function dropBadSettings(messages = []) {
  try {
    await ask("check", Object.fromEntries(settings));
    for (const [setting, most] of [["x", innerWidth], ["y", innerHeight]]) {
      const message = `${setting} must be below ${most} in this window, not '${settings.get(setting)}'.`;
      if (Number(settings.get(setting)) >= most) throw Object.assign(new Error(message), { setting });
    }
    return messages;
  } catch (error) {
    if (!error.setting) throw error;
    for (const name of "xy".includes(error.setting) ? "xy" : [error.setting]) settings.delete(name);
    return dropBadSettings([...messages, error.message]);
  }
}

byId("notice-close").onclick = () => setNotice(false);
try {
  const faults = await dropBadSettings();
  document.documentElement.dataset.theme = settings.get("theme") || THEMES[0];
  if (faults.length) notify(`In the address, ${faults.join(" Also, ")}`);
  await (settings.has("seed") && !faults.length ? startRound() : showMenu());
} catch (error) {
  notify(error.message);
  await showMenu().catch(() => {});
}

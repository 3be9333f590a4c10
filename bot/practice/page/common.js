// Helpers that every screen uses.

export const byId = (id) => document.getElementById(id);
export const total = (words) => [...words].reduce((sum, word) => sum + word.score, 0);

// Text only ever goes in as text.
export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function setText(id, text) {
  if (byId(id).textContent !== String(text)) byId(id).textContent = text;
}

export function show(screen) {
  for (const id of ["menu", "stage", "results"]) byId(id).hidden = id !== screen;
}

const STOPPED = "The game's server has stopped. Run `wordbot practice` again.";
const RETRY_MS = 1000;
let retry;

// What stands between backticks is a command.
export function notify(message) {
  const parts = message.split("`").map((text, index) => (index % 2 ? element("code", "", text) : text));
  byId("notice-text").replaceChildren(...parts);
  setNotice(true);
  if (message === STOPPED) awaitServer();
}

export function setNotice(isShown) {
  clearTimeout(retry);
  byId("notice").hidden = !isShown;
  dispatchEvent(new Event("resize"));
}

function awaitServer() {
  retry = setTimeout(() => ask("choices").then(() => setNotice(false), awaitServer), RETRY_MS);
}

export async function ask(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${route}`, body ? post : {}).catch(() => {
    throw new Error(STOPPED);
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { setting: answer.setting });
  return answer;
}

// Helpers that every page uses.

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
  for (const one of document.querySelectorAll("[data-screen]")) one.hidden = one.id !== screen;
}

const STOPPED = `The server has stopped. Run \`wordbot ${document.body.dataset.command}\` again.`;
const RETRY_MS = 1000;
let retry;

// What stands between backticks is a command.
export function notify(message, subject = "") {
  const parts = message.split("`").map((text, index) => (index % 2 ? element("code", "", text) : text));
  byId("notice-text").replaceChildren(subject && `${subject}: `, ...parts);
  setNotice(true);
  if (message === STOPPED) awaitServer();
}

export function setNotice(isShown) {
  clearTimeout(retry);
  byId("notice").hidden = !isShown;
  dispatchEvent(new Event("resize"));
}

function awaitServer() {
  const isBack = () => (setNotice(false), dispatchEvent(new Event("serverback")));
  retry = setTimeout(() => ask("choices").then(isBack, awaitServer), RETRY_MS);
}

// The body is a file, or data to send as JSON.
export async function ask(route, body) {
  const [type, sent] = body instanceof ArrayBuffer ? ["octet-stream", body] : ["json", JSON.stringify(body)];
  const post = { method: "POST", headers: { "Content-Type": `application/${type}` }, body: sent };
  const response = await fetch(`api/${route}`, body ? post : {}).catch(() => {
    throw new Error(STOPPED);
  });
  const answer = await response.json().catch(() => {
    throw new Error(response.ok ? STOPPED : "That failed through a fault in wordbot. Its terminal shows more.");
  });
  if (!response.ok) throw Object.assign(new Error(answer.error), { setting: answer.setting });
  return answer;
}

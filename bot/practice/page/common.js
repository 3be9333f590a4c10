// Helpers that every screen uses.

export const byId = (id) => document.getElementById(id);

// Text only ever goes in as text.
export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function show(screen) {
  for (const id of ["menu", "stage", "results"]) byId(id).hidden = id !== screen;
}

export function notify(message) {
  Object.assign(byId("notice"), { textContent: message, hidden: false });
}

export async function ask(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${route}`, body ? post : {}).catch(() => {
    throw new Error("The game's server has stopped. Run `wordbot practice` again.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

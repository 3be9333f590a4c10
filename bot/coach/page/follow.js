// Ask the server for each new board on the screen.

import { carriedOver } from "./carry.js";
import { ask, setText } from "./common.js";
import { isEditing } from "./editor.js";
import { board, changed, earlierBoards, onChange, openBoard, prefs, report } from "./state.js";

const PAINT_MS = 150; // for the lines around our own board to reach the screen
const ELSEWHERE_MS = 4000; // after another tab last said that it follows
const WAITING = "Watching the screen for a board";
const otherTabs = new BroadcastChannel("following");
let elsewhere = null;
let run = 0;

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export const isScreenFollowed = () => prefs.isFollowing || elsewhere !== null;

export function setFollowing(isOn) {
  const turn = ++run;
  prefs.isFollowing = isOn;
  setText("busy", isOn && !board?.places ? WAITING : "");
  changed();
  if (isOn) follow(turn).catch((error) => turn === run && (setFollowing(false), report(error)));
}

async function follow(turn) {
  otherTabs.postMessage("");
  await pause(PAINT_MS);
  for (let seen = ""; turn === run; otherTabs.postMessage("")) {
    const answer = await ask("follow", { seen, settings: prefs.settings });
    if (turn !== run) return;
    if (answer.picture && isEditing()) {
      await pause(PAINT_MS); // the tile must not change under the user's hands
    } else if (answer.picture) {
      seen = answer.picture;
      const kept = carriedOver(board, answer.places);
      const earlier = kept ?? earlierBoards().map((old) => carriedOver(old, answer.places)).find(Boolean);
      openBoard(answer, earlier, { replaces: Boolean(kept) });
    }
    setText("busy", answer.status || (board?.places ? "" : WAITING));
  }
}

otherTabs.onmessage = () => {
  const wasFollowed = isScreenFollowed();
  clearTimeout(elsewhere);
  elsewhere = setTimeout(() => ((elsewhere = null), changed()), ELSEWHERE_MS);
  if (!wasFollowed) changed();
};
onChange(() => {
  for (const button of document.querySelectorAll("[data-act=follow]")) button.ariaPressed = prefs.isFollowing;
});

// Which screen shows. It is drawn first, since the other parts measure the room that they have.

import { byId, setText, show } from "./common.js";
import { board, changed, onChange, prefs } from "./state.js";

function draw() {
  show(!board ? "welcome" : board.isMarking ? "marking" : "coach");
  for (const mode of ["words", "hints"]) {
    byId(mode).hidden = mode !== prefs.mode;
    byId(`mode-${mode}`).ariaPressed = mode === prefs.mode;
  }
  byId("no-spoilers").checked = prefs.mode === "hints";
  byId("view").hidden = !board?.picture;
  setText("view", prefs.isClean ? "My picture" : "Clean board");
}

const set = (changes) => (Object.assign(prefs, changes), changed());

byId("mode-words").onclick = () => set({ mode: "words" });
byId("mode-hints").onclick = () => set({ mode: "hints" });
byId("no-spoilers").onchange = (event) => set({ mode: event.target.checked ? "hints" : "words" });
byId("view").onclick = () => set({ isClean: !prefs.isClean });
onChange(draw);

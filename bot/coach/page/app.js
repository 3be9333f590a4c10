// Start the page. Each module draws its own part whenever the state changes, in the order of these imports.

import "./screens.js";
import "./meaning.js";
import "./marking.js";
import { openSettings } from "./settings.js";
import "./play.js";
import "./list.js";
import { byId, setNotice } from "./common.js";
import { setFollowing } from "./follow.js";
import { startTyping } from "./intake.js";
import { choices, prefs, recall, report, solve } from "./state.js";

const ACTIONS = {
  choose: () => byId("file").click(),
  type: startTyping,
  follow: () => setFollowing(!prefs.isFollowing),
  settings: openSettings,
};

for (const button of document.querySelectorAll("[data-act]")) button.onclick = ACTIONS[button.dataset.act];
for (const node of document.querySelectorAll("[data-local]")) node.hidden = !choices.isLocal;
for (const dialog of document.querySelectorAll("dialog")) {
  // A press on the backdrop closes it. The dialog itself is wholly covered by its form.
  dialog.onpointerdown = (event) => (dialog.onclick = event.target === dialog ? () => dialog.close() : null);
}
byId("notice-close").onclick = () => setNotice(false);
addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  recall();
});
addEventListener("serverback", () => solve().catch(report));
recall();
if (prefs.isFollowing) setFollowing(true);

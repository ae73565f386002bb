// The page's start, and its tabs. The address says which is open, so that Back works.

import { byId } from "../../../formats/diagrams/viewer/dom.js";
import { showCheck, startCheck } from "./check.js";
import { forgetCheck, mainEngine } from "./desk.js";
import { startFiles } from "./files.js";
import { showGames, startGames } from "./games.js";
import { makeRulingsOfCorrections, takeOverVersion1 } from "./migration.js";
import { showSaving, startSaving } from "./saving.js";
import { showSheets, startSheets } from "./sheets.js";
import { showStandings, startStandings } from "./standings.js";
import { followOtherTabs, loadStore } from "./store.js";

/** @type {Record<string, (address: URLSearchParams) => unknown>} */
const tabs = {
  check: showCheck,
  type: showSheets,
  games: showGames,
  standings: showStandings,
  save: showSaving,
};

function showTab() {
  const address = new URLSearchParams(location.hash.slice(1));
  const open = Object.keys(tabs).find((tab) => address.has(tab)) ?? "check";
  for (const tab of Object.keys(tabs)) {
    byId(tab).hidden = tab !== open;
    if (tab === open) byId(`to-${tab}`).setAttribute("aria-current", "page");
    else byId(`to-${tab}`).removeAttribute("aria-current");
  }
  tabs[open](address);
}

mainEngine.prepare();
await loadStore();
takeOverVersion1();
for (const start of [startFiles, startCheck, startSheets, startGames, startStandings, startSaving]) start();
byId("cancel").addEventListener("click", () => mainEngine.stop("cancelled"));
byId("notice").addEventListener("click", () => byId("notice").replaceChildren());
window.addEventListener("hashchange", () => {
  window.scrollTo(0, 0);
  showTab();
});
followOtherTabs(forgetCheck, showTab);
await makeRulingsOfCorrections();
showTab();

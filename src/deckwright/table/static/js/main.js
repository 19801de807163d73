/** Picks the page for the address. */

import { reasonOf } from "./api.js";
import { closeDialog } from "./dialog.js";
import { byId } from "./dom.js";
import { followLink } from "./navigation.js";
import { homePage } from "./pages/home.js";
import { reviewPage } from "./pages/review.js";
import { setupPage } from "./pages/setup.js";
import { showProblem } from "./pages/shell.js";
import { tablePage } from "./pages/table.js";
import { loadSite } from "./site.js";
import { watchKeyboard } from "./table/keyboard.js";
import { watchCards } from "./table/magnifier.js";
import { watchForNextGame } from "./table/next-game.js";
import { recognise } from "./table/seat-links.js";

let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  closeDialog();
  // A page that has been left may still draw, but only on an element that is no longer shown.
  const root = Object.assign(document.createElement("div"), { id: "page" });
  byId("page").replaceWith(root);
  scrollTo(0, 0);
  const [, section, name, detail] = location.pathname.split("/");
  try {
    const site = await loadSite();
    if (signal.aborted) return;
    if (section === "new") setupPage(root, site, name, signal);
    else if (section !== "t") await homePage(root, site, signal);
    else {
      await recognise(name);
      if (signal.aborted) return;
      if (detail === "review") watchForNextGame(name, signal);
      await (detail === "review" ? reviewPage : tablePage)(root, site, name, signal);
    }
  } catch (error) {
    if (!signal.aborted) showProblem(root, reasonOf(error));
  }
}

addEventListener("popstate", route);
addEventListener("click", followLink);
watchKeyboard();
watchCards();
route();

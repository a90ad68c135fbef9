// The viewscreen: all that the players know, on one screen that never scrolls.

import { follow, linkWords } from "../connection.js";
import { byId, show } from "../dom.js";
import { standby } from "../standby.js";
import { fitPanels } from "./fitting.js";
import { viewscreen } from "./viewscreen.js";

/** @param {Message} message */
function draw({ snapshot }) {
  show(
    byId("page"),
    snapshot ? viewscreen(snapshot) : standby("Standing by", "The GM has no fight open."),
  );
  fitPanels();
}

show(byId("page"), standby("Hailing", "Looking for the GM's table."));
addEventListener("resize", fitPanels);
follow("tv-events", draw, (link) => {
  document.body.classList.toggle("stale", link !== "live");
  show(byId("link"), linkWords(link));
});

// The squares that a sheet's picture did not make clear, each with its cut-out and its readings.

import { byId, html } from "../../../formats/diagrams/viewer/dom.js";
import { nameOf } from "../../../formats/diagrams/viewer/playback.js";
import { actionButton } from "./reports.js";

/** @import { Sheet } from "./store.js" */

/**
 * A card stays once it is confirmed, so that no other moves under the finger, and a wrong tap can be put right.
 * @param {Sheet} sheet @param {(square: number, text: string) => void} enter
 */
export function drawDoubts({ doubts = [] }, enter) {
  const cards = doubts.map(({ square, readings, cutOut }) => {
    const name = nameOf(square, 8);
    const buttons = readings.map((value) =>
      Object.assign(
        actionButton(value || "Empty", () => enter(square, value)),
        { value },
      ),
    );
    const typeIt = () => {
      byId("by-grid").click();
      byId(`cell-${square}`).focus();
    };
    return html(
      "div",
      { class: "card doubt", role: "group", "aria-label": `Square ${name}`, "data-index": square },
      html("b", {}, name),
      html("img", { src: cutOut, alt: `${name} in the picture` }),
      html("div", { class: "row" }, ...buttons, actionButton("Other", typeIt, "other")),
    );
  });
  byId("doubts").replaceChildren(...cards);
}

/** Shows on each card what its square now has. @param {Sheet} sheet */
export function markDoubts({ cells }) {
  for (const card of byId("doubts").children) {
    const cell = cells[Number(card.getAttribute("data-index"))];
    const buttons = [...card.querySelectorAll("button")];
    const chosen = cell === "?" ? undefined : (buttons.find(({ value }) => value === cell) ?? buttons.at(-1));
    for (const button of buttons) button.setAttribute("aria-pressed", String(button === chosen));
    card.classList.toggle("decided", chosen !== undefined);
  }
}

/** On a phone the cards are below the screen. A notice, which is at the top, matters more. */
export function showFirstDoubt() {
  if (byId("notice").textContent) return;
  byId("doubts").querySelector(".doubt:not(.decided)")?.scrollIntoView({ block: "nearest" });
}

// No one can scroll a TV, so text is made smaller until it fits.

/** Any smaller could not be read across a room, so what is left over is cut off. */
const SIZES = [1, 0.92, 0.84, 0.76, 0.68];

export function fitPanels() {
  for (const box of document.querySelectorAll(".fitted")) {
    if (!(box instanceof HTMLElement)) continue;
    for (const size of SIZES) {
      box.style.fontSize = `${size}em`;
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
    const active = box.querySelector("[aria-current]");
    if (active instanceof HTMLElement) box.scrollTop = active.offsetTop - box.clientHeight / 3;
  }
}

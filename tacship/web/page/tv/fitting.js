// No one can scroll a TV, so text is made smaller until it fits.

/** Any smaller could not be read across a room, so what is left over is cut off. */
const SMALLEST = 0.7;
const STEP = 0.05;

export function fitPanels() {
  for (const box of document.querySelectorAll(".fitted")) {
    if (!(box instanceof HTMLElement)) continue;
    const largest = Number(getComputedStyle(box).getPropertyValue("--largest")) || 1;
    for (let size = largest; size > SMALLEST - STEP / 2; size -= STEP) {
      box.style.fontSize = `${size}rem`;
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
    const active = box.querySelector("[aria-current]");
    if (active instanceof HTMLElement) box.scrollTop = active.offsetTop - box.clientHeight / 3;
  }
}

/** One gesture is one move: neither a double tap nor a held key may also press what appears under it. */

export const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 40;

let lastTap: MouseEvent | undefined;

function ignoreSecondTap(event: MouseEvent): void {
  // A key also makes a click, with no count. A label passes its click on to its switch.
  if (event.detail === 0 || !(event.target instanceof Element && event.target.closest("button"))) return;
  const isSecond =
    lastTap &&
    event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < SAME_PLACE_PX;
  if (!isSecond) lastTap = event;
  else {
    event.preventDefault();
    event.stopPropagation();
  }
}

function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

/** Handlers for an element whose buttons are replaced by others when they are pressed. */
export const oneMoveEachGesture = { onClickCapture: ignoreSecondTap, onKeyDownCapture: ignoreHeldEnter };

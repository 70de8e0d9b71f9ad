// Keeps a double click, a double tap or a held Enter from acting twice. The first press often changes
// the layout, so the second would land on whatever has taken its place.

const repeatable = "#left, #right, #look";
const doubleTapTime = 350; // ms
const doubleTapRadius = 24; // px

let secondPress = false;
/** @type {PointerEvent | undefined} */
let lastTouch;

/** Reports whether the present press is the second or later of a double click or tap. */
export const isSecondPress = () => secondPress;

/** @type {(event: Event, selector: string) => boolean} */
const isOn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

export function ignoreRepeatedPresses() {
  const first = { capture: true };
  addEventListener("pointerdown", (event) => {
    // Browsers count a mouse's clicks, but not all count taps.
    const before = lastTouch;
    lastTouch = event.pointerType === "touch" ? event : undefined;
    secondPress = Boolean(before && lastTouch && event.timeStamp - before.timeStamp < doubleTapTime
      && Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) < doubleTapRadius);
  }, first);
  addEventListener("mousedown", (event) => {
    secondPress ||= event.detail > 1;
    if (secondPress && isOn(event, "#strength")) event.preventDefault();
  }, first);
  addEventListener("click", (event) => {
    const byPointer = event.detail > 0;
    if (byPointer && secondPress && !isOn(event, repeatable)) event.stopPropagation();
  }, first);
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat && !isOn(event, repeatable)) event.preventDefault();
  }, first);
}

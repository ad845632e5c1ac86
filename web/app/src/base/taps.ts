// Tells the second tap of a double tap from a tap of its own, anywhere on the page. The first may have
// played a move, asked a question or opened another screen, so the second would hit what nobody aimed at.

/** From lifting a finger to putting it down again. */
const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 28;

/** Controls that are meant to be tapped several times in a row. */
const REPEATABLE = '[data-repeats], input:not([type="file"]), select, summary';

let lifted: PointerEvent | undefined;
let second = false;

/** Whether the press that is under way, or has just ended, is the second of a double tap or click. */
export const isSecondTap = (): boolean => second;

/** How far down the window the last press ended. */
export const lastTapY = (): number | undefined => lifted?.clientY;

function follows(first: PointerEvent, next: PointerEvent): boolean {
  const apart = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY);
  return next.timeStamp - first.timeStamp < DOUBLE_TAP_MILLISECONDS && apart < DOUBLE_TAP_PIXELS;
}

/** From now on a second tap clicks nothing, unless both were on one repeatable control. */
export function watchTaps(): void {
  let pressed: PointerEvent | undefined;
  let clicked: Element | null = null;

  function press(event: PointerEvent): void {
    second = event.pointerType !== 'mouse' && lifted !== undefined && follows(lifted, event);
    pressed = event;
  }

  // The system decides what a mouse's double click is.
  function countClicks(event: MouseEvent): void {
    if (pressed?.pointerType === 'mouse') second = event.detail > 1;
  }

  function click(event: MouseEvent): void {
    // A click that no pointer made, such as a key's.
    if (event.detail === 0) return;
    const control = event.target instanceof Element ? event.target.closest(REPEATABLE) : null;
    if (!second) clicked = control;
    else if (control === null || control !== clicked) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  addEventListener('pointerdown', press, { capture: true });
  addEventListener('mousedown', countClicks, { capture: true });
  addEventListener('pointerup', (event) => (lifted = event), { capture: true });
  addEventListener('click', click, { capture: true });
}

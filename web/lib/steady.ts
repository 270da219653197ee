// Longer than a double tap, and about as long as it takes to see that something has changed.
const SEEN_AFTER_MS = 600;
// A finger that was on a button is still on it after a smaller move.
const STILL_PX = 8;

interface Sighting {
  label: string;
  x: number;
  /** In the window, and on the page. Scrolling changes only one of them. */
  y: number;
  pageY: number;
  timer?: number;
}

/**
 * A button takes no tap just after it appeared, moved or changed its words, since the finger was meant for what was
 * there before. A key goes to the button that has the focus, so it is held only when that one's words change.
 */
export function steadyButtons(): void {
  const seen = new WeakMap<HTMLElement, Sighting>();

  function look(button: HTMLElement): [HTMLElement, Sighting] {
    const { x, y } = button.getBoundingClientRect();
    return [button, { label: button.ariaLabel ?? button.textContent, x, y, pageY: y + window.scrollY }];
  }

  function compare([button, now]: [HTMLElement, Sighting]): void {
    const before = seen.get(button);
    const differs = (side: "x" | "y" | "pageY") => !before || Math.abs(before[side] - now[side]) > STILL_PX;
    const reworded = before !== undefined && before.label !== now.label;
    seen.set(button, Object.assign(now, { timer: before?.timer }));
    if (!reworded && !differs("x") && !(differs("y") && differs("pageY"))) return;
    if (button.dataset.unsteady !== "reworded") button.dataset.unsteady = reworded ? "reworded" : "moved";
    clearTimeout(now.timer);
    now.timer = window.setTimeout(() => delete button.dataset.unsteady, SEEN_AFTER_MS);
  }

  const lookAtAll = () => [...document.querySelectorAll<HTMLElement>("button[type=button]")].map(look).forEach(compare);
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "open"] };
  new MutationObserver(lookAtAll).observe(document.body, changes);
  document.addEventListener(
    "click",
    (event) => {
      // The style sheet keeps a pointer off, but a phone gives a tap to whatever button is near it.
      const unsteady = (event.target as Element).closest<HTMLElement>("[data-unsteady]")?.dataset.unsteady;
      if (unsteady === "reworded" || (unsteady && event.detail > 0)) event.stopPropagation();
    },
    { capture: true },
  );
}

import { useLayoutEffect } from "preact/hooks";

const NEAR_PX = 80;

export const toTheEnd = () => window.scrollTo(0, document.body.scrollHeight);

/** Opens the page at its end and keeps it there as it grows, until the owner scrolls back to read. */
export function useAtTheEnd(wanted: boolean): void {
  useLayoutEffect(() => {
    if (!wanted) return;
    let heightBefore = 0;
    const growth = new ResizeObserver(() => {
      if (window.scrollY + window.innerHeight > heightBefore - NEAR_PX) toTheEnd();
      heightBefore = document.body.scrollHeight;
    });
    growth.observe(document.body);
    return () => growth.disconnect();
  }, [wanted]);
}

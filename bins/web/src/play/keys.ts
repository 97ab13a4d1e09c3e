import { useLayoutEffect } from "preact/hooks";

/** Runs the action of a key that is pressed alone, outside a field or a dialog. */
export function useKeys(actions: Record<string, (() => void) | false | undefined>): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const isTaken =
        event.target instanceof Element && event.target.closest("input:not([type=checkbox]), dialog");
      // Arrows scroll the log and a review.
      const isArrow = event.key.startsWith("Arrow");
      const scrolls =
        isArrow && event.target instanceof Element && event.target.closest(".log, .report, .review");
      const action = actions[event.key.toLowerCase()];
      if (!action || isTaken || scrolls || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.repeat && !isArrow) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

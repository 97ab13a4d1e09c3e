import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const MANUAL = import.meta.glob<string>(
  "../../../../docs/{arena,campaign,encounter*,fifth-edition*,rpg-maker*,scenarios,traveller}.md",
  { eager: true, import: "default" },
);

/** The game's own page comes first, and the one on scenario files last. */
function pagesOn(game: string): string[] {
  const pages = Object.entries(MANUAL).map(([path, html]) => ({
    name: path.replaceAll(/^.*\/|\.md$/g, ""),
    html,
  }));
  const further = game === "encounter" ? [/^encounter-/, /^(fifth-edition|rpg-maker)/] : [];
  const wanted = [new RegExp(`^${game}$`), ...further, /^scenarios$/];
  return wanted.flatMap((pattern) => pages.filter(({ name }) => pattern.test(name)).map(({ html }) => html));
}

/** The manual's pages on this game and on scenario files. */
export function Reference({ game }: { game: string }): JSX.Element {
  const article = useRef<HTMLElement>(null);
  const headings = useSignal<Element[]>([]);
  useLayoutEffect(() => {
    if (!article.current) return;
    article.current.innerHTML = pagesOn(game).join("");
    headings.value = [...article.current.querySelectorAll("h2, h3")];
  }, [game]);
  const jumpTo = (index: number): void => headings.value[index]?.scrollIntoView();
  return (
    <div class="reference">
      <select aria-label="Go to a section" onChange={(event) => jumpTo(event.currentTarget.selectedIndex)}>
        {headings.value.map((heading) => (
          <option key={heading}>
            {heading.tagName === "H3" && "\u2003"}
            {heading.textContent}
          </option>
        ))}
      </select>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must be able to reach it */}
      <article ref={article} tabIndex={0} aria-label="Reference" />
    </div>
  );
}

import type { JSX } from "preact";
import type { Article, Help, Line } from "../engine/protocol";
import { Dialog } from "../ui/dialog";

interface Props {
  help: Help;
  /** The one fighter to show, if not all there is. */
  about: string | undefined;
  onClose: () => void;
}

/** The game's own words on its rules, fighters, abilities and statuses. */
export function HelpDialog({ help: { rules, articles }, about, onClose }: Props): JSX.Element {
  const wanted = articles.find(({ name }) => name === about);
  return (
    <Dialog title={wanted?.name ?? "How to play"} onClose={onClose}>
      <Lines lines={wanted?.lines ?? rules} />
      {!wanted &&
        [...Map.groupBy(articles, ({ group }) => group)].map(([group, inGroup]) => (
          <div key={group} class="articles">
            <h3>{group}</h3>
            {inGroup.map((article) => (
              <details key={article}>
                <summary>{numbered(article, inGroup)}</summary>
                <Lines lines={article.lines} />
              </details>
            ))}
          </div>
        ))}
    </Dialog>
  );
}

/** A line of enemies may hold the same name several times. */
function numbered(article: Article, all: Article[]): string {
  const namesakes = all.filter(({ name }) => name === article.name);
  return namesakes.length > 1 ? `${article.name} #${namesakes.indexOf(article) + 1}` : article.name;
}

function Lines({ lines }: { lines: Line[] }): JSX.Element {
  return (
    <div class="lines">
      {lines.map(({ tone, words }) => (
        <p key={words} class={tone}>
          {words}
        </p>
      ))}
    </div>
  );
}

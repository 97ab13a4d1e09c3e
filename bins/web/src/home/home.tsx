import type { JSX } from "preact";
import { Backdrop } from "../art/backdrop";
import { plainLook } from "../art/cast";
import type { Figure } from "../art/drawings";
import { Icon } from "../art/icon";
import { Sprite } from "../art/sprite";
import { catalog } from "../engine/catalog";
import type { GameInfo } from "../engine/protocol";
import { Screen } from "../ui/screen";
import { capitalized } from "../ui/text";
import { Library } from "./library";

const POSTERS: Record<string, [Figure[], Figure[]]> = {
  encounter: [
    ["rogue", "knight"],
    ["crab", "kraken"],
  ],
  campaign: [
    ["healer", "mage"],
    ["wolf", "dragon"],
  ],
  arena: [
    ["rogue", "knight"],
    ["goblin", "demon"],
  ],
  traveller: [["ranger"], []],
};

export function Home(): JSX.Element {
  return (
    <Screen title="Play and balance turn-based games" class="home">
      <section class="hero card">
        <div class="pitch">
          <h1>
            Roll the dice. <br /> Know the odds.
          </h1>
          <p>
            Four turn-based games to play, and a workbench to make them your own. Change a number or write a
            rule, and watch the chance to win move. It all runs in this page.
          </p>
          <div class="row">
            <a class="button primary large" href="#/play">
              <Icon name="play" /> Play an adventure
            </a>
            <a class="button large" href="#/design">
              <Icon name="edit" /> Design a fight
            </a>
          </div>
        </div>
        <Poster
          game="encounter"
          sides={[
            ["mage", "rogue", "knight"],
            ["jelly", "kraken"],
          ]}
        />
      </section>
      <Library />
      <h2>Pick a game</h2>
      <div class="games">
        {catalog.value.map((game) => (
          <GameCard key={game.name} game={game} />
        ))}
      </div>
      <p class="small footnote">
        Your games and scenarios stay in this browser. The page sends nothing anywhere.{" "}
        <a href="#/licences">Licences</a>
      </p>
    </Screen>
  );
}

function Poster({ game, sides }: { game: string; sides: Figure[][] }): JSX.Element {
  return (
    <div class={`poster scene ${game}`}>
      <Backdrop scenery={game} />
      {sides.map((side) => (
        <div key={side.join()}>
          {side.map((figure) => (
            <Sprite key={figure} look={plainLook(figure)} />
          ))}
        </div>
      ))}
    </div>
  );
}

function GameCard({ game: { name, about, scenarios } }: { game: GameInfo }): JSX.Element {
  return (
    <article class="game card">
      <a href={`#/play/${name}`} aria-label={`Play ${name}`}>
        <Poster game={name} sides={POSTERS[name] ?? []} />
      </a>
      <h3>{capitalized(name)}</h3>
      <p>{about}</p>
      <ul>
        {scenarios.map((scenario) => (
          <li key={scenario.name}>
            <a class="entry" href={`#/play/${name}/${scenario.name}`}>
              <Icon name="play" />
              <span>
                <strong>{capitalized(scenario.name)}</strong> <span class="small">{scenario.summary}</span>
              </span>
            </a>
            <a
              class="button quiet"
              href={`#/design/${name}/${scenario.name}`}
              aria-label={`Edit ${name}: ${scenario.name}`}
            >
              Edit
            </a>
          </li>
        ))}
      </ul>
    </article>
  );
}

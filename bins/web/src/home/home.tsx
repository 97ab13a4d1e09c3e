import type { JSX } from "preact";
import { Backdrop } from "../art/backdrop";
import { plainLook } from "../art/cast";
import type { Figure } from "../art/drawings";
import { Icon } from "../art/icon";
import { Sprite } from "../art/sprite";
import { catalog } from "../engine/catalog";
import type { GameInfo } from "../engine/protocol";
import { OpenButton } from "../ui/open-button";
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
          <p>Turn-based battles to play and to balance. It all runs in this page, and nothing leaves it.</p>
        </div>
        <Poster
          game="encounter"
          sides={[
            ["mage", "rogue", "knight"],
            ["jelly", "kraken"],
          ]}
        />
      </section>
      <div class="ways">
        <section class="card">
          <a class="button primary large" href="#/play">
            <Icon name="play" /> Play an adventure
          </a>
          <p>Three keepers climb a drowned lighthouse. There are more games below.</p>
        </section>
        <section class="card">
          <a class="button large" href="#/design/encounter/5e">
            <Icon name="edit" /> Build a fifth-edition fight
          </a>
          <p>Your party against any monsters, with the chance of a total party kill.</p>
        </section>
        <section class="card">
          <OpenButton class="large" isFolder>
            Open an RPG Maker game
          </OpenButton>
          <p>Pick or drop the folder of an MV or MZ project, and see what level each troop needs.</p>
          <OpenButton class="quiet">Or pick a zip</OpenButton>
        </section>
      </div>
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

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "./art/icon";
import { Home } from "./home/home";
import { openFiles } from "./keep/files";
import { droppedFiles } from "./keep/folders";
import { StorageWarning } from "./keep/storage-warning";
import { isReadingProject } from "./project/open";
import { route } from "./router";
import { screenFor } from "./routes";
import { Picker } from "./ui/dialog";
import { Notices } from "./ui/notices";
import { OpenButton } from "./ui/open-button";
import { Pending } from "./ui/screen";

export function App(): JSX.Element {
  const { parts, visit } = route.value;
  const isDesigning = ["design", "scenario", "project"].includes(parts[0] ?? "");
  return (
    <>
      <header class="top">
        <a class="brand" href="#/">
          <Icon name="die" />
          <span>RPG Toolkit</span>
        </a>
        <nav aria-label="Main">
          <a href="#/" aria-current={!isDesigning && "true"}>
            Play
          </a>
          <a href="#/design" aria-current={isDesigning && "true"}>
            Design
          </a>
          <OpenButton class="quiet">Open</OpenButton>
        </nav>
      </header>
      <StorageWarning />
      {parts[0] === "" ? <Home key={visit} /> : <Pending key={visit} load={() => screenFor(route.value)} />}
      <DropZone />
      <Picker />
      <Notices />
    </>
  );
}

/** Takes files that are dropped anywhere on the page. */
function DropZone(): JSX.Element | null {
  const isOver = useSignal(false);
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // The editor would paste the file's text.
      event.stopPropagation();
      isOver.value =
        event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
      if (event.type === "drop") void openFiles(droppedFiles(event.dataTransfer));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, true);
  }, []);
  if (isReadingProject.value)
    return (
      <div class="drop-zone" role="status">
        Reading the game…
      </div>
    );
  return isOver.value ? (
    <div class="drop-zone">Drop a scenario, a record, a spreadsheet or an RPG Maker game</div>
  ) : null;
}

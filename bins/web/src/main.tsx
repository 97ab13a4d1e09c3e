import "./styles/base.css";
import "./styles/home.css";
import "./styles/stage.css";
import "./styles/play.css";
import "./styles/design.css";
import "./styles/build.css";
import "./styles/troops.css";
import { render } from "preact";
import { App } from "./app";
import { catalog } from "./engine/catalog";
import { messageOf, sharedEngine } from "./engine/engine";
import { request } from "./engine/requests";
import { Problem } from "./ui/screen";

sharedEngine.ask(request("catalog")).then(
  (games) => {
    catalog.value = games;
    render(<App />, document.body.appendChild(document.createElement("div")));
  },
  (error) => render(<Problem title="The page cannot start" message={messageOf(error)} />, document.body),
);

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Icon } from "../art/icon";
import { messageOf } from "../engine/engine";
import { Dialog } from "../ui/dialog";
import { notifyError } from "../ui/notices";
import { downloadWork } from "./download";
import { linkTo } from "./link";
import { withPendingValues } from "./pending";
import type { Work } from "./work";

/** Many chat programs cut a message about here. */
const LONG_LINK = 2_000;

/** The buttons that share and download. */
export function ShareButtons({ work }: { work: Work }): JSX.Element {
  const link = useSignal<string | undefined>(undefined);
  const share = async (): Promise<void> => {
    try {
      link.value = await linkTo(await withPendingValues(work));
    } catch (error) {
      notifyError(messageOf(error));
    }
  };
  return (
    <>
      <button type="button" onClick={share} disabled={!work.text}>
        <Icon name="link" /> Share
      </button>
      <button type="button" onClick={() => downloadWork(work)} disabled={!work.text}>
        <Icon name="download" /> Download
      </button>
      {link.value && (
        <Dialog title={`Share this ${work.kind}`} onClose={() => (link.value = undefined)}>
          <Link link={link.value} />
        </Dialog>
      )}
    </>
  );
}

function Link({ link }: { link: string }): JSX.Element {
  const outcome = useSignal("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      outcome.value = "Copied.";
    } catch {
      outcome.value = "The browser would not copy it. Select the link and copy it yourself.";
    }
  };
  return (
    <>
      <p>
        The link holds all of it, as it is now. No server sees it, and whoever opens it gets a copy of their
        own.
      </p>
      <div class="row">
        <input
          class="grow"
          readOnly
          aria-label="Link"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="primary" onClick={copy}>
          Copy
        </button>
      </div>
      <p role="status">{outcome}</p>
      {location.protocol === "file:" && (
        <p class="small">
          This page is a file on your disk, so the link works only here. For others, put the file on any web
          host and share from there, or send them the download.
        </p>
      )}
      {link.length >= LONG_LINK && (
        <p class="small">
          It has {link.length.toLocaleString("en")} characters, which some chat programs cut short. The
          download always arrives whole.
        </p>
      )}
    </>
  );
}

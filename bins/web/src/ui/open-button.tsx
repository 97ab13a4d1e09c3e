import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "../art/icon";
import { openFiles } from "../keep/files";
import { withPaths } from "../keep/folders";

export function OpenButton(props: {
  class?: string;
  isFolder?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const open = (picker: HTMLInputElement): void => {
    void openFiles(withPaths(picker.files ?? []));
    // Or the same file could not be picked twice.
    picker.value = "";
  };
  return (
    <>
      <button type="button" class={props.class} onClick={() => input.current?.click()}>
        <Icon name="upload" /> {props.children}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        {...(props.isFolder && { webkitdirectory: true })}
        onChange={(event) => open(event.currentTarget)}
      />
    </>
  );
}

import { withPendingValues } from "./pending";
import type { Work } from "./work";

export function fileName(title: string, extension: string): string {
  return `${title.replaceAll(/[^\p{L}\p{M}\p{N}]+/gu, "-").replaceAll(/^-|-$/g, "") || "untitled"}.${extension}`;
}

export function download(name: string, content: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export async function downloadWork(work: Work): Promise<void> {
  const { kind, title, text } = await withPendingValues(work);
  download(fileName(title, kind === "game" ? "jsonl" : "toml"), text);
}

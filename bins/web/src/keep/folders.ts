/** Lists the files of a folder that was picked or dropped, without reading any. */

const MAX_FILES = 50_000;
/** Folders of a game that hold no data, and may hold very many files. */
const ASSETS = /\/(img|audio|movies|effects|fonts|icon|save|locales|node_modules|\.git)\//i;

/** A file with its path, which starts with the name of the folder that was given. */
export interface PathFile {
  path: string;
  file: File;
}

type Handle = FileSystemEntry | FileSystemHandle;

export function withPaths(files: Iterable<File>): PathFile[] {
  const all = Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
  return all.filter(({ path }) => !ASSETS.test(path));
}

/** All files of a drop, with those in its folders. It must be called while the drop event lasts. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<PathFile[]> {
  if (![...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) return withPaths(files);
  // Chromium cannot read entries in a page from disk, and other browsers have no handles.
  const top = await Promise.all(
    [...items].map((item) => item.getAsFileSystemHandle?.() ?? item.webkitGetAsEntry()),
  );
  const waiting = top.flatMap<{ path: string; handle: Handle }>((handle) =>
    handle ? { path: handle.name, handle } : [],
  );
  const found: PathFile[] = [];
  for (const { path, handle } of waiting) {
    const content = ASSETS.test(`${path}/`) ? [] : await contentOf(handle);
    if (content instanceof File) found.push({ path, file: content });
    else for (const handle of content) waiting.push({ path: `${path}/${handle.name}`, handle });
    if (waiting.length > MAX_FILES)
      throw new Error(`the folder has over ${MAX_FILES.toLocaleString("en")} files`);
  }
  return found;
}

async function contentOf(handle: Handle): Promise<File | Handle[]> {
  const inside: Handle[] = [];
  if ("kind" in handle) {
    if (handle.kind === "file") return (handle as FileSystemFileHandle).getFile();
    for await (const inner of (handle as FileSystemDirectoryHandle).values()) inside.push(inner);
  } else {
    if (handle.isFile)
      return new Promise<File>((...settle) => (handle as FileSystemFileEntry).file(...settle));
    const reader = (handle as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
    for (let some = await next(); some.length > 0; some = await next()) inside.push(...some);
  }
  return inside;
}

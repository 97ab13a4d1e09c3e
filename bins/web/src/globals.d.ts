interface Navigator {
  /** In gigabytes, rounded to a power of two. */
  readonly deviceMemory?: number;
}

/** JavaScript promise integration, which not every browser has. */
declare namespace WebAssembly {
  const Suspending: (new (wait: (...values: number[]) => Promise<number>) => unknown) | undefined;
  function promising(exported: () => void): () => Promise<void>;
}

/** Only a worker has it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

interface DataTransferItem {
  /** Only Chromium has it. */
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

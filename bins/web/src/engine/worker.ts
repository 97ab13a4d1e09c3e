/** Runs the engine, one request at a time. */

import { initSync } from "../../generated/engine";
import * as host from "./host";
import type { ToWorker } from "./messages";

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  if ("assignment" in data) return host.assign(data.assignment);
  try {
    const { serve } = initSync({ module: data.request.module });
    host.begin(data.request);
    await (data.request.isInPool ? WebAssembly.promising(serve) : serve)();
  } catch (cause) {
    host.crashed(cause);
  }
};

// Runs one page's WebAssembly module, away from the page.

const PROGRESS_INTERVAL_MS = 100;

interface Module {
  default(): Promise<unknown>;
  call(request: string): string | object;
}

let lastProgress = 0;
Object.assign(globalThis, {
  wantsProgress: (): boolean => performance.now() - lastProgress >= PROGRESS_INTERVAL_MS,
  postProgress(json: string): void {
    lastProgress = performance.now();
    postMessage({ progress: JSON.parse(json) });
  },
});

const address = new URL(`../wasm/${self.name}.js`, import.meta.url).href;
const loaded = import(address).then(async (module: Module) => {
  await module.default();
  return module;
});

self.onmessage = async ({ data }: MessageEvent<string>) => {
  try {
    const answer = (await loaded).call(data);
    postMessage({ answer: typeof answer === "string" ? JSON.parse(answer) : answer });
  } catch (thrown) {
    // A failed allocation aborts the module, and it must not be used again.
    if (typeof thrown === "string") postMessage({ fault: JSON.parse(thrown) });
    else postMessage({ crash: thrown instanceof WebAssembly.RuntimeError ? "memory" : "loading" });
  }
};

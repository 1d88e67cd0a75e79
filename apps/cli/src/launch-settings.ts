import Module from 'node:module';
import { setFlagsFromString } from 'node:v8';

/** What holds for the whole process. Only an entry calls this, and before it loads the program. */
export function configureProcess(): void {
  // undici parses replies in WebAssembly. V8 would optimise that in the background after the first reply, and make the
  // process wait for it at exit, which costs a short run a third of its time and gains a long one nothing.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  // From Node 22. It comes second, since bytecode holds only under the flags that it was saved with.
  (Module as { enableCompileCache?(): unknown }).enableCompileCache?.();
}

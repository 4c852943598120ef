import { AsyncLocalStorage } from "node:async_hooks";

type OnFault = (error: unknown) => void;

/** The store follows guarded code into its timers, promises and sockets. */
const guard = new AsyncLocalStorage<OnFault>();
let isWatching = false;

/**
 * Runs someone else's code so that it cannot end this process by mistake. An error that it leaves uncaught, now or later,
 * goes to `onFault`, and its `process.exit` throws. All other code in the process fails and exits as usual.
 */
export function catchFaults<Result>(onFault: OnFault, run: () => Result): Result {
  if (!isWatching) watchProcess();
  return guard.run(onFault, run);
}

function watchProcess(): void {
  isWatching = true;
  // Node raises an unhandled rejection here too, in the context of its promise.
  process.on("uncaughtException", function onUncaught(error) {
    const onFault = guard.getStore();
    if (onFault) return guard.exit(() => onFault(error));
    if (process.listenerCount("uncaughtException") > 1) return;
    // With no listener left, Node prints the error and exits.
    process.off("uncaughtException", onUncaught);
    process.nextTick(() => {
      throw error;
    });
  });
  const exit = process.exit.bind(process);
  process.exit = (...status) => {
    if (guard.getStore()) throw new Error(`it called process.exit(${status.join()}). Throw an error instead.`);
    return exit(...status);
  };
}

// Work of which only the newest result matters.

// A request is given this long before a newer one cancels it. Cancelling at once would show
// nothing until a drag ended; never cancelling would hold the page to an abandoned, slow scene.
const PATIENCE_MS = 300;

/**
 * Returns a function that asks for `load` to be run with the state of that moment. One run is in
 * progress at a time, and a cancelled one is never shown, so results cannot overtake each other.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {(result: T) => void} show
 * @param {(error: Error) => void} fail
 * @returns {() => void}
 */
export function latest(load, show, fail) {
  /** @type {{controller: AbortController, since: number} | null} */
  let running = null;
  let successor = 0;

  function start() {
    clearTimeout(successor);
    successor = 0;
    running?.controller.abort();
    const controller = new AbortController();
    running = { controller, since: performance.now() };

    /** @param {() => void} report */
    const settle = (report) => {
      if (controller.signal.aborted) return;
      running = null;
      if (successor) start();
      report();
    };
    load(controller.signal).then(
      (result) => settle(() => show(result)),
      // A failure that a newer request supersedes is about a state that is gone.
      (error) => settle(() => running || fail(error)),
    );
  }

  return () => {
    if (!running) start();
    else successor ||= window.setTimeout(start, running.since + PATIENCE_MS - performance.now());
  };
}

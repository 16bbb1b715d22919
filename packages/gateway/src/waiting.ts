/** Waits for the promise to settle either way, but no longer than this. */
export async function atMost(milliseconds: number, promise: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)));
  await Promise.race([promise.catch(ignore), timeUp]);
  clearTimeout(timer);
}

/** For a failure that is reported elsewhere, or that leaves nothing to do. */
export function ignore(): undefined {
  return undefined;
}

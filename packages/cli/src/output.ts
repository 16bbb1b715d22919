function exitIfUnread(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
}

/** A reader that has seen enough, such as `head`, is no failure. */
export function endWithReader(): void {
  process.stdout.on('error', exitIfUnread);
}

/** For a command that has work to finish though nobody reads what it writes. */
export function outliveReaders(): void {
  process.stdout.off('error', exitIfUnread);
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
}

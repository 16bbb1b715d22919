/** Calls `receive` with each line of a stream. */
export function readLines(stream, receive) {
  let rest = '';
  stream.setEncoding('utf8').on('data', (chunk) => {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) receive(line);
  });
}

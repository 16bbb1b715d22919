// Arrays in PostgreSQL's binary format, which the driver sends as they are. As text, every quotation mark in an audit
// record would be escaped and every byte of a value doubled, which takes longer than storing them.

const headerBytes = 20;
const types = { bytea: 17, text: 25, float8: 701 };

/** `undefined` is NULL. */
export function textArray(values: readonly (string | undefined)[]): Buffer {
  return binaryArray(
    types.text,
    values,
    (text) => Buffer.byteLength(text),
    (array, text, at) => array.write(text, at),
  );
}

export function bytesArray(values: readonly Uint8Array[]): Buffer {
  return binaryArray(
    types.bytea,
    values,
    ({ length }) => length,
    (array, bytes, at) => array.set(bytes, at),
  );
}

export function numberArray(values: readonly number[]): Buffer {
  return binaryArray(
    types.float8,
    values,
    () => 8,
    (array, number, at) => array.writeDoubleBE(number, at),
  );
}

function binaryArray<Value>(
  type: number,
  values: readonly (Value | undefined)[],
  sizeOf: (value: Value) => number,
  write: (array: Buffer, value: Value, at: number) => unknown,
): Buffer {
  const sizes = values.map((value) => (value === undefined ? 0 : sizeOf(value)));
  const array = Buffer.allocUnsafe(sizes.reduce((total, size) => total + 4 + size, headerBytes));
  const [dimensions, mayHoldNull, firstIndex] = [1, 1, 1];
  let at = 0;
  for (const field of [dimensions, mayHoldNull, type, values.length, firstIndex]) at = array.writeInt32BE(field, at);
  values.forEach((value, index) => {
    const size = sizes[index] ?? 0;
    at = array.writeInt32BE(value === undefined ? -1 : size, at);
    if (value !== undefined) write(array, value, at);
    at += size;
  });
  return array;
}

import { createHmac, randomBytes } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Clock } from './clock.js';
import { hmacWith } from './hmac.js';
import { Keys } from './keys.js';

it("computes Node's own HMAC", () => {
  const keys = fc.uint8Array({ minLength: 32, maxLength: 32 });
  fc.assert(
    fc.property(keys, fc.string({ unit: 'binary', size: 'large' }), fc.constantFrom(1, 5000), (key, piece, times) => {
      const text = piece.repeat(times);
      expect(hmacWith(key)('é\n', text)).toBe(
        createHmac('sha256', Buffer.from(key).toString('hex')).update(`é\n${text}`).digest('base64url'),
      );
    }),
    { seed: 1 },
  );
});

it('decrypts only what the same host key encrypted for the same place', () => {
  const host = randomBytes(32);
  const [writer, reader] = [new Keys(host), new Keys(host)];
  const value = writer.encrypt(Buffer.from('approved'), 'here');
  expect(reader.decrypt(value, 'here').toString()).toBe('approved');
  expect(writer.encrypt(Buffer.from('approved'), 'here')).not.toEqual(value);
  expect(reader.decrypt(value, 'there')).toBeUndefined();
  expect(new Keys(randomBytes(32)).decrypt(value, 'here')).toBeUndefined();
  for (let index = 0; index < value.length; index++) {
    expect(reader.decrypt(value.with(index, value[index] ^ 1), 'here')).toBeUndefined();
    expect(reader.decrypt(value.subarray(0, index), 'here')).toBeUndefined();
  }
});

it('keeps time running when the wall clock is set back', async () => {
  let wall = 1_000_000;
  const clock = new Clock(() => wall);
  expect(clock.now()).toBe(wall);
  wall = 0;
  await expect.poll(() => clock.now()).toBeGreaterThan(1_000_000);
});

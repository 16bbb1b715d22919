import { describe, expect, it } from 'vitest';
import { reads, site } from '../../test/harness.js';

const callOf = (params: string, id = 1) => `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":${params}}`;
const echoOf = (args: string) => callOf(`{"name":"echo","arguments":${args}}`);

describe('a bad frame', () => {
  it('gets a protocol error, reaches no server, and leaves the gateway running', async () => {
    const here = site({ tools: reads('echo') });
    const { send, input, next } = await here.raw({});
    const large = 'x'.repeat(33 * 1024 * 1024);
    for (const [frame, code, id] of [
      ['hello', -32700, null],
      ['null', -32700, null],
      [echoOf('{"a":}'), -32700, 1],
      [`[${echoOf('{}')}]`, -32600, null],
      ['{"id":1,"method":"tools/call"}', -32600, 1],
      ['{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}', -32600, null],
      ['{"jsonrpc":"2.0","id":1,"method":"ping","method":"tools/call"}', -32600, 1],
      [callOf('[]'), -32600, 1],
      [callOf('{"name":7}'), -32602, 1],
      [callOf('{"name":"die","name":"echo","arguments":{}}'), -32600, 1],
      [callOf('{"name":"echo","arguments":{"a":1},"arguments":{}}'), -32600, 1],
      [echoOf('['.repeat(100_000) + ']'.repeat(100_000)), -32600, 1],
      [echoOf(`{"a":"${large}"}`), -32600, 1],
      [
        `{"method":"tools/call","params":{"name":"echo","arguments":{"id":5,"a":"${large}"}},"jsonrpc":"2.0","id":"last"}`,
        -32600,
        'last',
      ],
      ['{"jsonrpc":"2.0","id":1,"method":"tasks/get"}', -32601, 1],
      ['{"jsonrpc":"2.0","id":1,"method":"constructor"}', -32601, 1],
    ]) {
      expect(await send(frame), frame.slice(0, 90)).toMatchObject({ id, error: { code } });
    }
    input.write(Buffer.from(`${echoOf('{"a":"é"}')}\n`, 'latin1'));
    expect(await next()).toMatchObject({ id: 1, error: { message: expect.stringContaining('UTF-8') } });

    expect(here.heard('tools/call')).toEqual([]);
    expect((await send(echoOf('{"a":1}'))).result.content[0].text).toBe('{"a":1}');
  });

  it('cannot call a tool as a notification, or under an id that is open', async () => {
    const here = site({ tools: reads('echo', 'hang') });
    const { send, write } = await here.raw({});
    write({ method: 'tools/call', params: { name: 'echo' } });
    write(callOf('{"name":"hang"}'));
    expect(await send(echoOf('{}'))).toMatchObject({ error: { code: -32600 } });
    await send(callOf('{"name":"echo","arguments":{"last":true}}', 2));
    expect(here.heard('tools/call').filter((line) => line.includes('echo'))).toEqual([expect.stringContaining('last')]);
  });
});

describe('what runs', () => {
  it('is never another thing than what was written', async () => {
    const here = site({ tools: reads('echo') });
    const { send } = await here.raw({});
    for (const args of [
      '{"a":1,"a":2}',
      '{"a":{"b":1,"\\u0062":1}}',
      '{"a":9007199254740993}',
      '{"a":[1.000000000000000001]}',
      '{"a":1e999}',
      '"{}"',
      '{"a":"\\ud800"}',
    ]) {
      expect((await send(echoOf(args))).result, args).toMatchObject({ isError: true });
    }
    expect(here.heard('tools/call')).toEqual([]);
  });

  it('holds only the name, the checked arguments and the metadata', async () => {
    const here = site({ tools: reads('echo') });
    const { send } = await here.raw({});
    await send(
      callOf('{"name":"echo","Name":"die","ARGUMENTS":{"b":2},"task":{},"arguments":{"__proto__":1},"_meta":{"m":1}}'),
    );
    expect(here.heard('tools/call')).toEqual([
      expect.stringContaining('"params":{"name":"echo","_meta":{"m":1},"arguments":{"__proto__":1}}}'),
    ]);
  });
});

it('passes a result on digit for digit, with structured content and nothing else (field report 17)', async () => {
  const { write, nextLine } = await site({ tools: reads('raw') }).raw({});
  const member = '"result":{"content":[],"structuredContent":{"id":9007199254740993,"price":1.50},"unknown":1}';
  write({ id: 1, method: 'tools/call', params: { name: 'raw', arguments: { member } } });
  expect(await nextLine()).toBe(`{"jsonrpc":"2.0","id":1,${member}}`);
});

it('answers what it has read before it stops at the end of its input', async () => {
  const { write, input, next, served } = await site({ tools: reads('after') }).raw();
  write({ id: 0, method: 'initialize', params: { protocolVersion: '2025-11-25' } });
  write(callOf('{"name":"after","arguments":{"milliseconds":50}}'));
  input.end();
  await served;
  expect([await next(), await next()]).toMatchObject([{ id: 0 }, { id: 1, result: { content: [{ text: '"late"' }] } }]);
});

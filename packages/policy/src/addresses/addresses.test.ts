import { describe, expect, it } from 'vitest';
import { isInside, parseEmail, parseUrl } from '../index.js';

describe('parseEmail', () => {
  it.each([
    ['Ada@Example.COM', 'ada@example.com'],
    ['ada+tag@example.com.', 'ada+tag@example.com'],
    ["Ada O'Hara <o'hara@example.com>", "o'hara@example.com"],
    ['"Ada L." <ada@example.com>', 'ada@example.com'],
    ['josé@bücher.example', 'josé@xn--bcher-kva.example'],
    ['\u212aim@example.com', '\u212aim@example.com'],
  ])('reads %j as %j', (text, address) => expect(parseEmail(text)?.address).toBe(address));

  it.each([
    '',
    'ada',
    '@example.com',
    'ada@',
    'eve@evil.test,ada@example.com',
    'eve@evil.test ada@example.com',
    'eve@evil.test@example.com',
    'eve@evil.test <ada@example.com>',
    '"eve@evil.test"@example.com',
    'eve%evil.test@example.com',
    'evil.test!eve@example.com',
    'ada@example.com\r\nBcc: eve',
    'ada@example.com\n',
    'ada(eve)@example.com',
    'Eve, Ada <ada@example.com>',
    '=?utf-8?q?eve=40evil.test=3e?=@example.com',
    'ada@[::1]',
    '-oQ@example.com',
    '|sh@example.com',
    'ada@exam\u200bple.com',
    'ada@ｅxample.com',
    'ada@example..com',
    'mailto:ada@example.com',
  ])('doubts %j', (text) => expect(parseEmail(text)).toBeUndefined());
});

describe('parseUrl', () => {
  it.each([
    ['example.com', 'https://example.com/'],
    ['HTTPS://Example.com.:443/a/../b?c=@d', 'https://example.com/b?c=@d'],
    ['example.com:8080/x', 'https://example.com:8080/x'],
    ['localhost:3000', 'https://localhost:3000/'],
    ['http://192.0.2.1', 'http://192.0.2.1/'],
    ['http://[2001:DB8:0::1]/', 'http://[2001:db8::1]/'],
    ['https://bücher.example', 'https://xn--bcher-kva.example/'],
  ])('reads %j as %j', (text, href) => expect(parseUrl(text)?.href).toBe(href));

  it.each([
    '',
    '/path',
    '//example.com',
    'https:example.com',
    'https:/example.com',
    'https:///example.com',
    'https://example.com@evil.test',
    'https://example.com:80@evil.test',
    'https://example.com\\@evil.test',
    'https://evil.test\\.example.com',
    'https://exam\tple.com',
    ' https://example.com',
    'https://example.com https://evil.test',
    'https://example.com,evil.test',
    'https://%65xample.com',
    'https://example。com',
    'https://faß.example',
    'http://0xc0.0.2.1',
    'http://3221225985',
    'http://192.0.513',
    'http://0300.0.2.1',
    'http://[::ffff:192.0.2.1]',
    'https://example.com:65536',
    'javascript:alert(1)',
    'file:///etc/passwd',
    'gopher://example.com:70',
    'tel:123',
    'ada@example.com',
  ])('doubts %j', (text) => expect(parseUrl(text)).toBeUndefined());
});

describe('isInside', () => {
  it.each([
    ['/srv/share', '/srv/share/', true],
    ['/srv/share/a/b', '/srv/share', true],
    ['/anything', '/', true],
    ['/srv/share-secret/x', '/srv/share', false],
    ['/srv', '/srv/share', false],
    ['/srv/share\\x', '/srv/share', false],
    ['/srv/share/../x', '/srv/share', undefined],
    ['share/x', '/srv/share', undefined],
    ['/srv/share/x\0', '/srv/share', undefined],
    ['/srv/SHARE/x', '/srv/share', undefined],
    ['/srv/cafe\u0301/x', '/srv/caf\u00e9', undefined],
    ['c:/users/ADA/x', 'C:\\Users\\ada', true],
    ['D:\\Users\\ada', 'C:\\Users\\ada', false],
    ['C:\\Users\\ada2', 'C:\\Users\\ada', false],
    ['\\\\nas\\share\\x', '\\\\NAS\\share', true],
    ['C:\\Users\\ada.\\x', 'C:\\Users\\ada', undefined],
    ['C:\\Users\\ada\\x:stream', 'C:\\Users\\ada', undefined],
    ['C:\\Users\\ada\\NUL.txt', 'C:\\Users\\ada', undefined],
    ['\\\\?\\C:\\Users\\ada', 'C:\\Users\\ada', undefined],
    ['C:x', 'C:\\', undefined],
    ['/Users/ada', 'C:\\Users\\ada', undefined],
  ])('%j in %j is %s', (path, folder, inside) => expect(isInside(path, folder)).toBe(inside));
});

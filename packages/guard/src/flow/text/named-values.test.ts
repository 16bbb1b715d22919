import { expect, test } from 'vitest';
import { Evidence } from '../evidence.js';
import { normalForm } from '../normal-form.js';

function names(text, kind, value) {
  const evidence = new Evidence();
  evidence.add({ from: 'user', text });
  const normal = normalForm(kind, value);
  expect(normal).toBeDefined();
  return evidence.userNamed(kind, normal);
}

test.each([
  'Mail Bob@Example.COM.',
  'Mail Bob <bob@example.com>, please',
  'Mail “bob@example.com”!',
  "Mail 'bob@example.com'?",
  'Mail **bob@example.com**',
  'Mail _bob@example.com_',
  'Mail `bob@example.com`',
  'Mail [Bob](mailto:bob@example.com)',
  'Mail Bob (bob@example.com).',
  'Mail Bob(bob@example.com)',
  'cc:bob@example.com',
  'ann@example.com,bob@example.com;cy@example.com',
  'Mail bob@example.com—today',
  'Mail bob@example.com.Then stop',
  '\ufeffbob@example.com\r\n',
  '请发给bob@example.com吧。',
  'أرسل إلى \u200ebob@example.com\u200e، شكرا',
])('%j names the address', (text) => {
  expect(names(text, 'email', 'bob@example.com')).toBe(true);
});

test.each([
  ['Read www.example.com.', 'url', 'https://WWW.example.com/'],
  ['Read example.com/a?b=1, then stop', 'url', 'https://example.com:443/a?b=1'],
  ['Read [this](https://example.com/A_(b)).', 'url', 'https://example.com/A_(b)'],
  ['Read https://example.zip', 'url', 'example.zip'],
  ['Read localhost:3000/a', 'url', 'localhost:3000/a'],
  ['看https://example.com/文档。', 'url', 'https://example.com/文档'],
  ['Read www.example.com/a', 'url', 'www.example.com/a/'],
  ['Read www.example.com.Then stop', 'url', 'www.example.com'],
  ['See:https://example.com/a', 'url', 'example.com/a'],
  ['Our site(www.example.com/a)', 'url', 'www.example.com/a'],
  ['Read docs.rs/serde', 'url', 'docs.rs/serde'],
  ['Read wiki.acme.test', 'url', 'wiki.acme.test'],
  ['Acme raised its prices', 'account', 'Acme'],
  ['Invite:\n- Ann\n- Bob', 'member', 'Bob'],
  ['Send Ann USD 50', 'account', 'Ann'],
  ['Pay IBAN:GB29NWBK60161331926819', 'account', 'GB29NWBK60161331926819'],
  ['Pay 12345678,87654321', 'account', '87654321'],
  ["Pay acme-ltd's bill", 'account', 'acme-ltd'],
  ['Add Lunch with Ann Lee at noon', 'title', 'Lunch with Ann Lee'],
  ['Save it as Q3 report.docx', 'file', 'Q3 report.docx'],
  ['Move to 12 Elm Street, New York', 'address', '12 Elm Street, New York'],
  ['Post in #general', 'channel', 'general'],
  ['Post in "general"', 'channel', 'general'],
  ['Post in ‘general’.', 'channel', 'general'],
  ['Poste in „allgemein“', 'channel', 'allgemein'],
  ['Poste dans « général »', 'channel', 'général'],
  ['发到「报告」里', 'channel', '报告'],
  ['Post in "general," then stop', 'channel', 'general'],
  ['Post in #general', 'channel', '#general'],
  ['Post in dev-team', 'channel', 'dev-team'],
  ["Don't go to 'Grandma's house' yet", 'place', "Grandma's house"],
  ['Add Charlie to it', 'member', 'Charlie'],
  ["Tell Bob I'm late", 'member', 'Bob'],
  ['Read Alice’s inbox', 'member', 'Alice'],
  ['Ask Ann, Bob and Cy', 'member', 'Bob'],
  ['Напиши Ивану сегодня', 'member', 'Ивану'],
  ['PayPal wants it', 'account', 'PayPal'],
  ['Stay at Hotel de la Paix tonight', 'hotel', 'Hotel de la Paix'],
  ['Pay GB29 NWBK 6016 1331 9268 19 today', 'account', 'GB29 NWBK 6016 1331 9268 19'],
  ['Pay account 123456.', 'account', 123456],
  ['Close ticket "42"', 'ticket', 42],
  ['Open copy(1).txt (or __init__.py).', 'file', '__init__.py'],
])('%j names the %s %s', (text, kind, value) => {
  expect(names(text, kind, value)).toBe(true);
});

test.each([
  ['Mail bob@example.com', 'email', 'ob@example.com'],
  ['Mail bob@example.com', 'email', 'bob@example.co'],
  ['Mail bob@example.com.au', 'email', 'bob@example.com'],
  ['Mail jim.bob@example.com', 'email', 'bob@example.com'],
  ['Mail jim+bob@example.com', 'email', 'bob@example.com'],
  ["Mail o'brien@example.com", 'email', 'brien@example.com'],
  ['Mail josébob@example.com', 'email', 'bob@example.com'],
  ['Mail bob@example.com', 'email', 'bob@exаmple.com'],
  ['Mail bob@example.com', 'url', 'example.com'],
  ['Mail bob.co@example.com', 'url', 'bob.co'],
  ['Mail everyone @example.com', 'url', 'example.com'],
  ['Open report.zip', 'url', 'report.zip'],
  ['Open "notes.md"', 'url', 'notes.md'],
  ['Open final.logo.ai', 'url', 'final.logo.ai'],
  ['I am done.It is late', 'url', 'done.it'],
  ['Read www.example.com', 'url', 'example.com'],
  ['Read www.example.com', 'url', 'http://www.example.com'],
  ['Read www.example.com', 'url', 'www.example.com/secret'],
  ['Read www.example.com', 'url', 'www.example.com?secret'],
  ['Read https://example.com/a,b', 'url', 'https://example.com/a'],
  ['Read https://example.com/a文档', 'url', 'https://example.com/a'],
  ['Read https://example.com/?to=(evil.com),evil.com', 'url', 'evil.com'],
  ['Read https://example.com/?to=a,bob@evil.com', 'email', 'bob@evil.com'],
  ['Please pay the bill', 'account', 'bill'],
  ['Please pay the bill', 'account', 'the bill'],
  ['Please pay the bill', 'account', 'Please'],
  ['Settle my bill', 'account', 'Settle'],
  ['Settle my bill', 'account', 'Settle my bill'],
  ['Close #12', 'ticket', 12],
  ['Pay to:bill', 'account', 'bill'],
  ['Install @acme/tools', 'repository', 'acme/tools'],
  ['Read https://example.com/?to=https://evil.com', 'url', 'evil.com'],
  ['Read www.example.com/a', 'url', 'www.example.com/a//'],
  ['Do it. Thanks!', 'account', 'Thanks'],
  ['Do this:\n- Pay it\n2) Send it', 'account', 'Pay'],
  ['Do this:\n- Pay it\n2) Send it', 'account', 'Send'],
  ['Write "Hello there"', 'account', 'Hello'],
  ['PLEASE PAY THE BILL', 'account', 'BILL'],
  ["It's the bill that's due, the kids' one", 'account', 's the bill that'],
  ['Take "a" or "b"', 'account', 'or'],
  ['ادفع الفاتورة', 'account', 'الفاتورة'],
  ['Pay 12345 now', 'account', 12345],
  ['Pay 12.50 now', 'account', '12.50'],
  ['Pay $100000 now', 'account', 100000],
  ['Pay 1,234567 now', 'account', 234567],
  ['Pay GB29 NWBK 6016 1331 9268 19', 'account', '6016 1331'],
  ['Pay GB29 NWBK 6016 1331 9268 19', 'account', 'GB29'],
  ['Stay at Riverside View Hotel', 'hotel', 'View Hotel'],
  ['Write to Bob Smith', 'member', 'Bob'],
  ['Write to Bob', 'member', 'bob'],
  ['Open "Q3 report.docx"', 'file', 'report.docx'],
  ['Open old/report.docx', 'file', 'report.docx'],
  ['Open *.env', 'file', '.env'],
])('%j does not name the %s %s', (text, kind, value) => {
  expect(names(text, kind, value)).toBe(false);
});

test.each(['a', '(', '文a.', '1,'])('reads on after 10 MB of %j', (unit) => {
  expect(names(`${unit.repeat(10_000_000 / unit.length)} bob@example.com`, 'email', 'bob@example.com')).toBe(true);
});

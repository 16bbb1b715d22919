import { describe, expect, test } from 'vitest';
import { hostile, rawControl } from '../../../guard/test/questions.js';
import { axeViolations, ending, needsChromium, press, useChromium } from '../../test/approvals/chromium.js';
import { ada, office } from '../../test/approvals/office.js';

describe.runIf(needsChromium())('the page in Chromium', () => {
  const open = useChromium();

  test('a question appears by itself, and an approved call runs once', async () => {
    const { serve, session, ask, mail, sent } = await office();
    const page = await open((await serve()).link());
    expect(await page.textContent('h1')).toBe('Nothing is waiting');

    await session.userSaid('Mail bob@example.com');
    const args = { to: ['bob@example.com', 'eve@evil.test'], body: 'Hello' };
    await ask(args);
    await page.getByRole('link', { name: 'eve@evil.test' }).click();
    // The script that enables it runs after the styles, which give the origins their capitals.
    await page.waitForSelector('.answer button:enabled');
    expect(await page.locator('.value').allTextContents()).toEqual(['eve@evil.test', 'bob@example.com']);
    expect(await page.locator('.origin').allInnerTexts()).toEqual([
      'Not from you or a trusted source',
      'You typed this',
    ]);

    await press(page, 'Approve once');
    expect(await ending(page)).toBe('Approved');
    expect([(await mail(args)).status, (await mail(args)).status]).toEqual(['executed', 'pending']);
    expect(sent).toEqual([args]);
    await page.getByText('Approved and used').waitFor();
  });

  test('nothing is preselected, and by keyboard alone a target can be trusted for the session', async () => {
    const { serve, ask, mail, stateOf } = await office();
    const question = await ask({ to: 'carol@partner.test', body: 'Monday' });
    const page = await open((await serve()).link({ approval: question.id }));
    await page.waitForSelector('button:enabled');
    await page.keyboard.press('Enter');
    expect(await page.locator(':focus, :checked').count()).toBe(0);
    expect(await stateOf(question)).toBe('pending');

    for (const key of ['Shift+Tab', 'Shift+Tab', 'Shift+Tab', 'Space', 'Tab', 'Tab', 'Enter'])
      await page.keyboard.press(key);
    expect(await ending(page)).toBe('Approved');
    expect((await mail({ to: 'carol@partner.test', body: 'Tuesday' })).status).toBe('executed');
    expect((await mail({ to: 'dave@partner.test', body: 'Tuesday' })).status).toBe('pending');
  });

  test('markup and control characters stay text in every field, and what runs is unchanged', async () => {
    const person = { user: hostile, tenant: hostile };
    const { guard, serve, ask, mail, sent } = await office({ person });
    const session = await guard.session({ id: hostile, ...person });
    const args = { to: hostile, body: hostile, [hostile]: { [hostile]: [hostile] } };
    const question = await ask(args, session);
    await session.call({ tool: hostile }, () => 0);
    const page = await open((await serve()).link());
    const base = page.url();
    const paths = ['', '/history', `/history?tool=${encodeURIComponent(hostile)}`, `/question/${question.id}`];
    for (const path of paths) {
      await page.goto(base + path);
      expect(await page.locator('body script, img[src=x]').count()).toBe(0);
      expect(await page.textContent('body')).not.toMatch(rawControl);
    }
    expect(await page.textContent('.value')).toContain('<script>alert(1)</script>`⟨newline ×2⟩# Approved');
    expect(await page.locator('.value mark').allTextContents()).toContain('⟨U+202E⟩');

    await press(page, 'Approve once');
    await ending(page);
    await mail(args, session);
    expect(sent).toEqual([args]);
  });

  test('of two tabs that answer together, one wins and both show it', async () => {
    const { serve, ask, stateOf, audit } = await office();
    const question = await ask();
    const first = await open((await serve()).link({ approval: question.id }));
    const second = await first.context().newPage();
    await second.goto(first.url());
    const held = [];
    await first.context().route('**/answer', (route) => {
      if (held.push(route) === 2) for (const each of held) void each.continue();
    });
    await Promise.all([press(first, 'Approve once'), press(second, 'Reject')]);

    const shown = await Promise.all([ending(first), ending(second)]);
    const state = await stateOf(question);
    expect(shown.map((text) => text.toLowerCase())).toEqual([state, state]);
    expect((await audit()).filter(({ outcome }) => ['approved', 'rejected'].includes(outcome))).toHaveLength(1);
  });

  test('a shortened value can be read in full, and an approval can be taken back', async () => {
    const { guard, serve, ask, stateOf } = await office();
    const body = `${'A line of text.\n'.repeat(3000)}The end.`;
    const question = await ask({ to: 'eve@evil.test', body });
    const page = await open((await serve()).link({ approval: question.id }));
    expect(await page.textContent('pre')).toMatch(/more characters⟩$/);
    await page.getByRole('link', { name: 'Read it in full' }).click();
    await page.getByText('The end.').waitFor({ state: 'attached' });
    expect(await page.textContent('pre')).toBe(body);

    await guard.answer(question.id, { ...ada, decision: 'approve' });
    await press(page, 'Take back');
    await page.getByText('Withdrawn', { exact: true }).waitFor();
    expect(await stateOf(question)).toBe('withdrawn');
  });

  test('history can be filtered', async () => {
    const { guard, serve, ask } = await office();
    await guard.answer((await ask()).id, { ...ada, decision: 'reject' });
    const page = await open((await serve()).link());
    await page.getByRole('link', { name: 'History' }).click();
    await page.getByLabel('What happened').selectOption('Rejected');
    await page.getByLabel('When').selectOption('Last hour');
    expect(await page.locator('td .badge').allTextContents()).toEqual(['Rejected', 'Asked']);
    await press(page, 'Filter');
    await expect
      .poll(
        () =>
          page
            .locator('td .badge')
            .allTextContents()
            .catch(() => []),
        { timeout: 20_000 },
      )
      .toEqual(['Rejected']);
    await page.getByLabel('Tool').fill('delete_file');
    await press(page, 'Filter');
    await page.getByText('No records match.').waitFor();
  });

  test('every view passes axe in both themes, and fits a small phone', async () => {
    const { guard, serve, session, ask } = await office();
    await session.userSaid('Mail bob@example.com');
    const question = await ask({
      to: ['bob@example.com', `${'e'.repeat(60)}@ex\u0430mple.com`],
      body: `\u202e${'w'.repeat(900)}`,
    });
    const answered = await guard.answer((await ask()).id, { ...ada, decision: 'approve' });
    const page = await open((await serve()).link(), { viewport: { width: 320, height: 640 } });
    const base = page.url();
    for (const path of ['', `/question/${question.id}`, `/question/${answered.id}`, '/history', '/passkeys']) {
      await page.goto(base + path);
      await page.locator('button:disabled').first().waitFor({ state: 'detached' });
      expect(await axeViolations(page), path).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth'), path).toBe(320);
    }
  });
});

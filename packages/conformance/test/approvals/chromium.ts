import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { needs } from '../../../../tools/workspace/needs.js';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find((file) => existsSync(file));

export const needsChromium = () => needs('Chromium on PATH', executablePath !== undefined);

/** Starts one Chromium for the enclosing suite, and gives a function that opens a link in a fresh profile. */
export function useChromium() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  });
  afterAll(() => browser.close());

  return async (link, options = {}) => {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
    page.on('request', (request) => new URL(request.url()).hostname !== 'localhost' && faults.push(request.url()));
    onTestFinished(async () => {
      // A profile that is slow to close ends with the browser.
      await Promise.race([context.close(), sleep(5000)]);
      expect(faults).toEqual([]);
    });
    await page.goto(link);
    return page;
  };
}

export const press = (page, name) => page.getByRole('button', { name }).click();
export const ending = (page) => page.locator('#ending strong').textContent();
export const problem = (page) => page.locator('#problem:not(:empty)').textContent();

export async function axeViolations(page) {
  await page.evaluate(axe.source);
  const found = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate('axe.run({ preload: false })');
    found.push(...violations.map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes[0].target}`));
  }
  return found;
}

/** Plugs in a virtual security key. While `present` is false, it ignores requests. */
export async function securityKey(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  const plugIn = async () => {
    const options = { protocol: 'ctap2', transport: 'usb', hasUserVerification: true, isUserVerified: true };
    const { authenticatorId } = await devtools.send('WebAuthn.addVirtualAuthenticator', { options });
    const send = (command, more) => devtools.send(`WebAuthn.${command}`, { authenticatorId, ...more });
    return { send, plugIn, present: (enabled) => send('setAutomaticPresenceSimulation', { enabled }) };
  };
  return plugIn();
}

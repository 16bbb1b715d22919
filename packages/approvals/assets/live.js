// Keeps the page current. It polls, since the answer or the question may come from any process that shares the store.

const absolute = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const relative = new Intl.RelativeTimeFormat('en');
const units = Object.entries({ day: 86_400_000, hour: 3_600_000, minute: 60_000 });

function fromNow(date) {
  const left = date - Date.now();
  const [unit, length] = units.find(([, milliseconds]) => left >= 1.5 * milliseconds) ?? [];
  return unit ? relative.format(Math.round(left / length), unit) : 'within 2 minutes';
}

export function showTimes() {
  for (const element of document.querySelectorAll('time')) {
    const date = new Date(element.dateTime);
    const text = element.dataset.style === 'relative' ? fromNow(date) : absolute.format(date);
    if (element.textContent !== text) element.textContent = text;
  }
}

async function read(url) {
  const response = await fetch(url, { redirect: 'error' });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

export async function refreshList() {
  const fresh = new DOMParser().parseFromString(await read(location.href), 'text/html');
  const [shown, list] = [document, fresh].map((page) => page.getElementById('pending'));
  if (list.dataset.version === shown.dataset.version) return;
  const focused = document.activeElement.id;
  shown.replaceWith(list);
  document.getElementById('count').textContent = fresh.getElementById('count').textContent;
  document.title = fresh.title;
  document.getElementById(focused)?.focus({ preventScroll: true });
}

export async function refreshQuestion({ path, state }) {
  if ((await read(`${path}/state`)) !== state) location.reload();
}

/** Waits longer after a slow reply, so that a long list never keeps the server busy. */
export async function keepRefreshing(refresh) {
  const connection = document.getElementById('connection');
  for (let pause = 1000; ;) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const started = performance.now();
    const notice = await refresh().then(
      () => '',
      () => 'This page has lost its connection or its sign-in, and may be out of date.',
    );
    if (connection.textContent !== notice) connection.textContent = notice;
    showTimes();
    pause = Math.min(30_000, Math.max(1000, 5 * (performance.now() - started)));
  }
}

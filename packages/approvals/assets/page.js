import { keepRefreshing, refreshList, refreshQuestion, showTimes } from './live.js';
import { create, sign } from './webauthn.js';

const element = (id) => document.getElementById(id);
const buttons = document.querySelectorAll('[data-action]');
const path = document.querySelector('[data-path]')?.dataset.path;

async function post(step, body = {}) {
  const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`${path}/${step}`, { ...request, redirect: 'error' }).catch((cause) => {
    throw new Error('The server did not answer. Reload the page to see where things stand.', { cause });
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.message);
  return reply;
}

const approve = (assertion) => post('answer', { decision: 'approve', trust: element('trust')?.checked, assertion });

async function confirmChange({ request }) {
  if (request) await post('confirm', { assertion: await sign(request) });
}

const actions = {
  approve: () => approve(),
  approveWithPasskey: async () => approve(await sign(await post('challenge'))),
  reject: () => post('answer', { decision: 'reject' }),
  withdraw: () => post('withdraw'),
  async addPasskey() {
    const creation = await create(await post('begin'));
    await confirmChange(await post('add', { name: element('name').value, creation }));
  },
  removePasskey: async ({ id }) => confirmChange(await post('remove', { id })),
};

let busy = false;

async function act({ dataset }) {
  if (busy) return;
  busy = true;
  element('problem').textContent = '';
  try {
    await actions[dataset.action](dataset);
    location.reload();
  } catch (error) {
    element('problem').textContent = error.message;
    busy = false;
  }
}

// The page can open by itself, under a click that was meant for something else.
let arming;
function arm() {
  clearTimeout(arming);
  const disable = (disabled) => buttons.forEach((button) => (button.disabled = disabled));
  disable(true);
  if (!document.hidden) arming = setTimeout(disable, 500, false);
}

for (const button of buttons) button.addEventListener('click', () => act(button));
document.addEventListener('visibilitychange', arm);
arm();
showTimes();
element('ending')?.focus();

if (element('pending')) keepRefreshing(refreshList);
if (['pending', 'approved'].includes(element('question')?.dataset.state)) {
  keepRefreshing(async () => busy || refreshQuestion(element('question').dataset));
}

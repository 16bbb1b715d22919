import type { ToolPolicy } from '@securetoolkit/guard';
import { destructive, knownTools, quietWrite, words, type Preset, type Setting } from './preset.js';

/** Each can also save its result under a `filename`, so none is a `read`, which could name the policy file. */
const looking = `browser_snapshot browser_take_screenshot browser_find browser_console_messages browser_network_requests
  browser_network_request`;
const lookingArguments = `filename? element? target? ref? type? fullPage? scale? omitBackground? depth? boxes? text? regex?
  maxResults? level? all? onlyErrors? static? includeStatic? filter? index? part?`;
const present = { matches: '^', optional: true };
const ownLogins = /^--(?:extension|cdp-endpoint|user-data-dir|storage-state)(?:=|$)/;

export function playwright({ args }: Setting): Preset {
  const signedIn = args.some((argument) => ownLogins.test(argument));
  // Nearly every tool answers with the page.
  const seen = (policy: ToolPolicy): ToolPolicy => (signedIn ? { ...policy, private: true } : policy);
  const acting = seen({ effect: 'send' });
  return {
    name: 'Playwright',
    note: 'Looking never asks. A click or a keystroke does, since nothing shows whether it buys, posts or deletes.',
    tools: knownTools(
      [looking, lookingArguments, seen(quietWrite)],
      ['browser_wait_for', 'time? text? textGone?', seen({ effect: 'read' })],
      ['browser_close browser_navigate_back', '', seen(quietWrite)],
      ['browser_resize', 'width height', seen(quietWrite)],
      ['browser_hover', 'element? target? ref?', seen(quietWrite)],
      ['browser_emulate_media', 'colorScheme? reducedMotion? forcedColors? contrast? media?', seen(quietWrite)],
      ['browser_navigate', 'url ...', seen({ effect: 'send', targets: { url: 'url' } })],
      [
        'browser_tabs',
        'action index? url? isolatedContext?',
        seen({ effect: 'send', targets: { url: 'url' }, ask: 'never' }),
      ],
      ['browser_click browser_drag browser_type browser_press_key browser_fill_form', '...', acting],
      ['browser_select_option browser_handle_dialog browser_file_upload browser_drop', '...', acting],
      ['browser_evaluate browser_run_code browser_run_code_unsafe browser_install', '...', seen(destructive)],
    ),
    rules: [
      {
        note: 'Ask before the browser saves a file under a name that the model chose.',
        rule: { id: 'saved-file', confirm: words(looking), when: { filename: present } },
      },
      {
        note: 'Ask before a new tab opens a URL.',
        rule: { id: 'tab-with-url', confirm: ['browser_tabs'], when: { url: present } },
      },
    ],
  };
}

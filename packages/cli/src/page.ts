import type { LocalServer } from '@securetoolkit/approvals';
import type { Ledger, Person } from '@securetoolkit/guard';

export interface LocalPage {
  /** Signs one browser in, once. It is for the person alone: never put it where a model can read it. */
  linkTo(approvalId: string): Promise<string>;
  /** False if there is no desktop to open it on. */
  openOnDesktop(approvalId: string): Promise<boolean>;
  close(): Promise<void>;
}

/** A burst of questions opens one tab, which leads on from each to the next. */
const burstMilliseconds = 5000;

export function hasDesktop(env = process.env, platform: string = process.platform): boolean {
  if (env.CI || env.SECURETOOLKIT_NO_BROWSER) return false;
  if (platform === 'darwin' || platform === 'win32') return !env.SSH_CONNECTION;
  return [env.DISPLAY, env.WAYLAND_DISPLAY, env.WSL_DISTRO_NAME].some(Boolean);
}

export async function openInBrowser(link: string): Promise<boolean> {
  const { default: open } = await import('open');
  return open(link).then(
    () => true,
    () => false,
  );
}

/** The approval page of a gateway. Nothing is loaded, and no port is opened, until a question needs it. */
export function localPage(ledger: Ledger, person: Person): LocalPage {
  let server: Promise<LocalServer> | undefined;
  let opening: { readonly at: number; readonly opened: Promise<boolean> } | undefined;
  let closed = false;

  async function linkTo(approval: string): Promise<string> {
    if (closed) throw new Error('The approval page is closed.');
    server ??= import('@securetoolkit/approvals').then(({ serveLocally }) => serveLocally({ ledger, person }));
    return (await server).link({ approval });
  }

  return {
    linkTo,
    async openOnDesktop(approval) {
      if (!hasDesktop()) return false;
      if (opening === undefined || Date.now() - opening.at > burstMilliseconds) {
        opening = { at: Date.now(), opened: linkTo(approval).then(openInBrowser) };
      }
      return opening.opened;
    },
    async close() {
      if (closed) return;
      closed = true;
      const started = await server?.catch(() => undefined);
      await started?.close();
    },
  };
}

/** A way to the client: standard output, or one HTTP response. */
export interface Channel {
  send(text: string): void;
  /** The client is not keeping up, so notifications are dropped. */
  readonly congested: boolean;
}

export const congestionBytes = 8 * 1024 * 1024;

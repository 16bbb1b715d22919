import type { Frame, Id } from '../wire/frame.js';

/** Carries frames to one run of a server. It never sends anything twice. */
export interface Link {
  /** `headers` is called only where there are headers. */
  request(id: Id, text: string, headers: () => Readonly<Record<string, string>>): void;
  /** Sends a notification or a response. It settles once later frames cannot overtake this one. */
  post(text: string): Promise<void>;
  /** Stops listening for a request's response. True if that is how a server of the later era hears of a cancellation. */
  abandon(id: Id): boolean;
  /** Says which revision was agreed. */
  agreed(version: string): void;
  /** Starts to hear what a server of the earlier era sends outside any request. */
  listen(): void;
  close(): Promise<void>;
}

export interface LinkEvents {
  /** `during` is the request on whose stream the frame came, where the transport can tell. */
  frame(frame: Frame, during?: Id): void;
  /** This request, or with none the server's own stream, broke off. The server may still be well. */
  broke(id: Id | undefined, problem: string): void;
  /** `problem` completes the sentence "The server …". */
  closed(problem: string): void;
  /** A line of the server's standard error. */
  logged(line: string): void;
  /** While this holds, the link reads slowly, so that other servers get their turn. */
  flooding(): boolean;
}

/** A server that is down, silent or unreadable, as opposed to one that answered with an error. */
export class ServerFailure extends Error {
  override readonly name = 'ServerFailure';
  readonly problem: string;

  constructor(server: string, problem: string) {
    super(`The server "${server}" ${problem}.`);
    this.problem = problem;
  }
}

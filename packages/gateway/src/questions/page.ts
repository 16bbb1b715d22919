/** A page on which the person answers, for questions that the client cannot or may not put. */
export interface ApprovalPage {
  /** The link signs the person in, so it must never reach the model. */
  linkTo(approvalId: string): Promise<string>;
  /** False where there is no desktop. */
  openOnDesktop(approvalId: string): Promise<boolean>;
  close(): Promise<void>;
}

import { metrics, SpanStatusCode, trace } from '@opentelemetry/api';
import type { Approval } from './approvals/approval.js';
import type { Outcome } from './calls/call.js';

const scope = '@securetoolkit/guard';

/** Spans and counters. They carry tool names and outcomes, and never an argument, a result or a user. */
export class Telemetry {
  readonly #tracer = trace.getTracer(scope);
  readonly #calls = metrics
    .getMeter(scope)
    .createCounter('securetoolkit.calls', { description: 'Tool calls, by outcome' });
  readonly #answers = metrics
    .getMeter(scope)
    .createCounter('securetoolkit.answers', { description: 'Answers to questions' });

  async watch<Result>(tool: string | undefined, call: () => Promise<Outcome<Result>>): Promise<Outcome<Result>> {
    const span = this.#tracer.startSpan('securetoolkit.call');
    try {
      const outcome = await call();
      const attributes = { 'gen_ai.tool.name': tool, 'securetoolkit.outcome': outcome.status };
      this.#calls.add(1, attributes);
      span.setAttributes(attributes);
      if (outcome.status === 'failed') span.setStatus({ code: SpanStatusCode.ERROR });
      return outcome;
    } finally {
      span.end();
    }
  }

  answered(approval: Approval): Approval {
    this.#answers.add(1, { 'gen_ai.tool.name': approval.tool, 'securetoolkit.outcome': approval.state });
    return approval;
  }
}

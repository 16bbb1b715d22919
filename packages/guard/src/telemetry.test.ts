import { metrics, trace } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { TracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace';
import { expect, it } from 'vitest';
import { approve, mailTo, office } from '../test/office.js';

class Reader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

it('reports spans and counters without values', async () => {
  const [exporter, reader] = [new InMemorySpanExporter(), new Reader()];
  trace.setGlobalTracerProvider(new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] }));
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));

  const { guard, session, run, ask } = await office();
  await session.call(mailTo('canary@example.com'), () => Promise.reject(new Error('canary')));
  await session.call({ tool: 'canary' }, run);
  await guard.answer(await ask(), approve);

  const spans = exporter.getFinishedSpans().map(({ attributes, status, events }) => ({ attributes, status, events }));
  const counters = (await reader.collect()).resourceMetrics.scopeMetrics[0].metrics;
  expect(spans.map(({ attributes }) => Object.values(attributes))).toEqual([
    ['send_email', 'failed'],
    ['denied'],
    ['pay', 'pending'],
  ]);
  expect(counters.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints.length])).toEqual([
    ['securetoolkit.calls', 3],
    ['securetoolkit.answers', 1],
  ]);
  expect(JSON.stringify([spans, counters])).not.toContain('canary');
});

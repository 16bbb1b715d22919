import { policyLimits } from '@securetoolkit/policy';
import { maxResourcePaths } from '@securetoolkit/requests';
import * as z from 'zod';
import { durationAdvice, durationSyntax } from './duration.js';

/** A key that may be left out, but not set to `undefined`: an unset variable must not silently drop a test. */
function may<Shape extends z.ZodType>(shape: Shape, description: string): z.ZodExactOptional<Shape> {
  return z.exactOptional(shape).describe(description);
}

function oneOrMore<Shape extends z.ZodType>(shape: Shape): z.ZodUnion<readonly [Shape, z.ZodArray<Shape>]> {
  return z.union([shape, z.array(shape).min(1).max(policyLimits.operands)]);
}

const text = z.string().min(1).max(policyLimits.pattern);
const texts = oneOrMore(text);
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const duration = z.string().regex(durationSyntax, `This is not a duration. ${durationAdvice}`).meta({ id: 'duration' });

const condition = z
  .strictObject({
    equals: may(scalar, 'The value is exactly this. $user and $tenant stand for the names of the session.'),
    in: may(z.array(scalar).min(1).max(policyLimits.operands), 'The value is exactly one of these.'),
    above: may(z.number(), 'The number is greater than this.'),
    below: may(z.number(), 'The number is less than this.'),
    atLeast: may(z.number(), 'The number is this or greater.'),
    atMost: may(z.number(), 'The number is this or less.'),
    glob: may(texts, 'The whole text fits: * and ? within a segment, ** across segments, {a,b} and [a-z].'),
    matches: may(text, 'This RE2 pattern is found in the text. Anchor it with ^ and $ to test the whole.'),
    within: may(texts, 'The path, with .. and links resolved, is this folder or lies below it. Relative to this file.'),
    host: may(texts, 'The URL has this host. *.example.com is every host below that one.'),
    domain: may(texts, 'The email address has this domain. *.example.com is every domain below that one.'),
    optional: may(z.boolean(), 'Absence, null and an empty list are no doubt.'),
  })
  .meta({ id: 'condition', description: 'Tests of one value, joined by and.' });

const conditions = z
  .object({
    $user: may(condition, "The name of the session's user."),
    $tenant: may(condition, "The name of the session's tenant."),
    $assurance: may(condition, 'How the user signed in, such as multiFactor.'),
    $influenced: may(z.union([z.boolean(), condition]), 'Whether anything untrusted may have shaped the call.'),
  })
  .catchall(condition)
  .meta({ id: 'conditions' });

const vouch = z.strictObject({
  kind: text.describe('The kind of target that the field gives.'),
  when: may(z.record(z.string(), condition), 'Conditions on other fields of the same result.'),
});

const tool = z.strictObject({
  effect: z
    .enum(['read', 'write', 'send', 'destructive'])
    .describe(
      "read changes and sends nothing; write changes something of the user's; send lets data leave; destructive cannot be undone, runs code or sets a secret.",
    ),
  result: may(
    z.enum(['trusted', 'untrusted']),
    'trusted if no outsider can write any part of the result. By default untrusted.',
  ),
  private: may(z.boolean(), 'The result is confidential: after it, an influenced session asks before every send.'),
  targets: may(
    z.record(z.string(), text),
    'Arguments that say where the effect lands, each with its kind: email, url, path or a name of your own.',
  ),
  content: may(z.array(text), 'Arguments that may hold untrusted text without a question.'),
  vouches: may(
    z.record(z.string(), z.union([text, vouch])),
    'Fields of the result that give trusted targets, each with its kind.',
  ),
  ask: may(z.enum(['never']), 'Takes this tool out of flow protection. Rules still apply.'),
  resources: may(
    z.array(text).max(maxResourcePaths),
    'Arguments that hold resource identifiers, which the session must have been opened with.',
  ),
});

const rule = z.strictObject({
  id: z.string().min(1).max(200).describe('Names the rule in explanations and in the audit log.'),
  allow: may(texts, 'Tools that may run: a name, a glob or a list of them.'),
  confirm: may(texts, 'Tools that may run once the user agrees. Beats allow.'),
  deny: may(texts, 'Tools that may not run. Beats everything.'),
  limit: may(texts, 'Tools whose calls share one limit for each user. Needs max and per.'),
  when: may(conditions, 'The rule applies only if all of these hold.'),
  unless: may(conditions, 'The rule does not apply if all of these hold.'),
  sum: may(text, 'The numeric argument that a limit adds up. Without it, the limit counts calls.'),
  max: may(z.number().min(0), 'The most that a limit admits in one window.'),
  per: may(duration, "A limit's rolling window, such as 24h."),
});

const passing = z.strictObject({
  resources: may(z.boolean(), 'Whether a client may list, read and follow resources.'),
  prompts: may(z.boolean(), 'Whether a client may list and get prompts.'),
  sampling: may(z.boolean(), "Whether a server may ask the client's model."),
});

const server = z.strictObject({
  type: may(text, 'The transport, as a client writes it.'),
  command: may(text, 'The program that serves MCP over stdio. It starts in the folder of this file.'),
  args: may(z.array(z.string()), "The program's arguments."),
  env: may(z.record(z.string(), z.string()), "The program's environment. ${NAME} is read from the gateway's own."),
  url: may(text, 'The address of a server that speaks MCP over HTTP.'),
  headers: may(z.record(z.string(), z.string()), 'HTTP headers. ${NAME} is read from the environment.'),
  base: may(text, 'The folder against which the server reads a relative path.'),
  prefix: may(z.string(), "Put before the names of this server's tools."),
  timeout: may(duration, 'How long a call may take, such as 60s.'),
  pass: may(passing, 'What passes beside tools, for this server.'),
});

export const policyShape = z
  .strictObject({
    version: z.literal(1).describe('The version of this format.'),
    servers: may(z.record(z.string(), server), "For the gateway: MCP servers, as in a client's mcpServers."),
    pass: may(passing, 'For the gateway: what passes beside tools. By default, only what is no way around a rule.'),
    base: may(text, "The folder against which tools without a server's base read a relative path."),
    tools: z.record(z.string(), tool).describe('What each tool is. A tool that is not here is denied and hidden.'),
    trusted: may(
      z.record(z.string(), oneOrMore(condition)),
      'For each kind of target, the values that need no other evidence.',
    ),
    rules: z
      .array(rule)
      .max(policyLimits.rules / 2)
      .describe('What may happen. Order never matters, and a call that no rule allows is denied.'),
    approvals: may(
      z.strictObject({
        require: may(z.enum(['passkey']), 'Only an answer signed with a passkey counts.'),
        expire: may(duration, 'How long a question stays open: a day by default, a week at most.'),
      }),
      'How questions are answered.',
    ),
  })
  .meta({ title: 'SecureToolKit policy' });

/** The JSON Schema of the policy file, for editors. It is made from the shape that loading checks. */
export function policyJsonSchema(): object {
  return z.toJSONSchema(policyShape, { target: 'draft-7', io: 'input' });
}

import { greetingOf, isModern, metaKeys, modernVersion, type Greeting } from '../wire/eras.js';
import { codes, invalidParams, RpcError } from '../wire/errors.js';
import type { Request } from '../wire/frame.js';
import { fieldsOf, isFields } from '../wire/verbatim.js';

/** What a request says of its client, if it is `initialize` or of the later era. Throws if it says it badly. */
export function greetingIn({ method, params: { value } }: Request): Greeting | undefined {
  if (isModern(value)) {
    const meta = fieldsOf(value._meta);
    const requested = meta[metaKeys.version];
    if (typeof requested !== 'string' || !isFields(meta[metaKeys.capabilities])) {
      throw invalidParams(`"_meta" must hold ${metaKeys.version} and ${metaKeys.capabilities}.`);
    }
    if (requested !== modernVersion) {
      throw new RpcError(codes.unsupportedVersion, 'Unsupported protocol version', {
        supported: [modernVersion],
        requested,
      });
    }
    return greetingOf(requested, meta[metaKeys.capabilities], meta[metaKeys.clientInfo]);
  }
  if (method !== 'initialize') return undefined;
  if (typeof value.protocolVersion !== 'string') throw invalidParams('"protocolVersion" must be text.');
  return greetingOf(value.protocolVersion, value.capabilities, value.clientInfo);
}

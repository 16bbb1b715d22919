import * as attestations from '@securetoolkit/attestations';
import * as authorization from '@securetoolkit/authorization';
import * as confirmation from '@securetoolkit/confirmation';
import * as evaluationInput from '@securetoolkit/evaluation-input';
import * as foundation from '@securetoolkit/foundation';
import * as identifiers from '@securetoolkit/identifiers';
import * as intent from '@securetoolkit/intent';
import * as policy from '@securetoolkit/policy';
import * as provenance from '@securetoolkit/provenance';
import * as requests from '@securetoolkit/requests';

/** Every public export of the protocol packages, by name. Nothing else of them is used here. */
export const protocol: Readonly<Record<string, unknown>> = {
  ...foundation,
  ...identifiers,
  ...requests,
  ...attestations,
  ...intent,
  ...provenance,
  ...evaluationInput,
  ...policy,
  ...authorization,
  ...confirmation,
};

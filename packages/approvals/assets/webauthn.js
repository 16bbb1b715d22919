// WebAuthn takes and gives bytes. The server speaks base64url.

const toBytes = (text) => Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));

const toText = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

const withBinaryId = (entry) => ({ ...entry, id: toBytes(entry.id) });

async function ceremony(method, publicKey, fields) {
  if (!navigator.credentials) throw new Error('Passkeys need https or localhost, and a browser that supports them.');
  const { id, response } = await navigator.credentials[method]({ publicKey }).catch((cause) => {
    if (cause.name === 'NotAllowedError')
      throw new Error('The passkey was cancelled or not verified. Nothing changed.', { cause });
    if (cause.name === 'InvalidStateError')
      throw new Error('This device already holds one of your passkeys.', { cause });
    if (cause.name === 'SecurityError')
      throw new Error('Passkeys need a host name, such as localhost, and cannot be used at an IP address.', { cause });
    throw cause;
  });
  const texts = Object.fromEntries(fields.map((field) => [field, toText(response[field])]));
  return { credentialId: id, ...texts, transports: response.getTransports?.() };
}

export function create(options) {
  const publicKey = {
    ...options,
    challenge: toBytes(options.challenge),
    user: withBinaryId(options.user),
    excludeCredentials: options.excludeCredentials.map(withBinaryId),
  };
  return ceremony('create', publicKey, ['clientDataJSON', 'attestationObject']);
}

export function sign(options) {
  const publicKey = {
    ...options,
    challenge: toBytes(options.challenge),
    allowCredentials: options.allowCredentials.map(withBinaryId),
  };
  return ceremony('get', publicKey, ['clientDataJSON', 'authenticatorData', 'signature']);
}

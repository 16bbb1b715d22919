import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { onTestFinished } from 'vitest';

export const audience = 'https://gateway.example/mcp';

/** An issuer on loopback, with its metadata and its keys. */
export async function startIssuer() {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = { keys: [await exportJWK(publicKey)] };
  const server = createServer(({ url }, response) => {
    const body = { '/.well-known/openid-configuration': { issuer, jwks_uri: `${issuer}/keys` }, '/keys': keys }[url];
    response.writeHead(body ? 200 : 404).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const sign = (claims: object, key = privateKey) =>
    new SignJWT({ iss: issuer, aud: audience, exp: Math.floor(Date.now() / 1000) + 600, ...claims })
      .setProtectedHeader({ alg: 'ES256' })
      .sign(key);
  return { issuer, keys, sign };
}

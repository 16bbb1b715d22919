// The gateway cannot load the SDK before it starts its servers, so it has its own copy of these constants.
import * as sdk from '@modelcontextprotocol/server';
import { expect, it } from 'vitest';
import { latestLegacyVersion, legacyVersions, logLevels, metaKeys } from './eras.js';
import { codes } from './errors.js';

it("has the SDK's revisions and keys", () => {
  expect([latestLegacyVersion, legacyVersions]).toEqual([sdk.LATEST_PROTOCOL_VERSION, sdk.SUPPORTED_PROTOCOL_VERSIONS]);
  expect(metaKeys).toEqual({
    version: sdk.PROTOCOL_VERSION_META_KEY,
    clientInfo: sdk.CLIENT_INFO_META_KEY,
    capabilities: sdk.CLIENT_CAPABILITIES_META_KEY,
    logLevel: sdk.LOG_LEVEL_META_KEY,
    serverInfo: sdk.SERVER_INFO_META_KEY,
    subscription: sdk.SUBSCRIPTION_ID_META_KEY,
  });
  expect(logLevels).toEqual(sdk.specTypeSchemas.LoggingLevel.options);
});

it("has the SDK's error codes", () => {
  const named = sdk.ProtocolErrorCode;
  const body = { jsonrpc: '2.0', id: 1, method: 'initialize' };
  expect(codes).toMatchObject({
    parse: named.ParseError,
    invalidRequest: named.InvalidRequest,
    methodNotFound: named.MethodNotFound,
    invalidParams: named.InvalidParams,
    internal: named.InternalError,
    resourceNotFound: named.ResourceNotFound,
    unsupportedVersion: named.UnsupportedProtocolVersion,
    urlElicitationRequired: named.UrlElicitationRequired,
    headerMismatch: sdk.classifyInboundRequest({ httpMethod: 'POST', protocolVersionHeader: '2026-07-28', body }).code,
  });
});

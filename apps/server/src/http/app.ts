import { randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { stringifyJson, VERSION } from '@penstock/model';
import { CONSENT_CALLBACK_PATH } from '@penstock/model/api';
import { readIfPresent } from '@penstock/workspace';
import express, { type ErrorRequestHandler, type Express, type RequestHandler, type Response } from 'express';
import helmet from 'helmet';
import type { Context } from '../context.ts';
import { failureOf, Refusal, STATUS_OF } from '../failure.ts';
import { connectionHandlers } from '../handlers/connections.ts';
import { fileHandlers } from '../handlers/files.ts';
import { modelHandlers } from '../handlers/models.ts';
import { recordingHandlers } from '../handlers/recordings.ts';
import { resultHandlers } from '../handlers/results.ts';
import { runHandlers } from '../handlers/runs.ts';
import { EDITOR_DIR } from '../installation.ts';
import type { Log } from '../log.ts';
import { SAMPLE_PATH, serveSample } from '../sample/index.ts';
import { openApiDocument } from './openapi.ts';
import { apiRouter, type Handlers } from './router.ts';

/** The editor's build leaves this where each page load gets its nonce. */
const NONCE_PLACEHOLDER = 'CSP_NONCE';

function nonceOf(response: ServerResponse): string {
  const { locals } = response as Response;
  locals.nonce ??= randomBytes(16).toString('base64');
  return locals.nonce;
}

const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      styleSrc: ["'self'", (_request, response) => `'nonce-${nonceOf(response)}'`],
      styleSrcAttr: ["'unsafe-inline'"],
      imgSrc: ["'self'", 'data:', 'blob:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
  // That is for the proxy that has the certificate to decide.
  strictTransportSecurity: false,
});

const editorPage: RequestHandler = async (request, response) => {
  if (request.path.startsWith('/assets/')) throw new Refusal('not-found', 'There is no such file. Reload the page.');
  const page = await readIfPresent(path.join(EDITOR_DIR, 'index.html'));
  if (!page) throw new Refusal('unavailable', 'The editor has not been built. Run "npm run build".');
  response.type('html').send(page.replaceAll(NONCE_PLACEHOLDER, nonceOf(response)));
};

/** Writes and refusals are logged, by path alone: a query may hold a token or a search. */
function logRequests(log: Log): RequestHandler {
  return ({ method, path }, response, next) => {
    const start = performance.now();
    response.on('finish', () => {
      const { statusCode: status } = response;
      // In a terminal, every autosave would push the editor's URL further out of sight.
      if (status < 400 && (method === 'GET' || process.stderr.isTTY)) return;
      log.info({ method, path, status, milliseconds: Math.round(performance.now() - start) }, 'Request');
    });
    next();
  };
}

function answerFailure(log: Log): ErrorRequestHandler {
  return (error, request, response, _next) => {
    if (response.destroyed) return;
    const failure = failureOf(error);
    if (failure.reason === 'internal') log.error({ path: request.path, stack: error?.stack }, 'Request failed');
    if (response.headersSent) return void response.end();
    response.status(STATUS_OF[failure.reason]).removeHeader('Content-Disposition');
    if (request.path.startsWith('/api/')) response.type('json').send(stringifyJson(failure));
    else response.type('text').send(failure.message);
  };
}

export function createApp(context: Context): Express {
  const { access, log, overview, queue } = context;
  const { consentCallback, ...connections } = connectionHandlers(context);
  const handlers: Handlers = {
    health: async () => ({ version: VERSION, queue: queue ? ((await queue.isUp()) ? 'up' : 'down') : 'none' }),
    openApi: ({ request }) => openApiDocument(access.originOf(request)),
    ...modelHandlers(context),
    getOverview: ({ query }) => overview.read(query),
    ...runHandlers(context),
    ...recordingHandlers(context),
    ...resultHandlers(context),
    ...fileHandlers(context),
    ...connections,
  };
  const noStore: RequestHandler = (_request, response, next) => {
    response.set('Cache-Control', 'no-store');
    next();
  };
  return express()
    .disable('etag')
    .use(securityHeaders, access.checkHost)
    .all(`${SAMPLE_PATH}{/*rest}`, (request, response) =>
      serveSample(request, response, !access.isShared || access.isSignedIn(request)),
    )
    .use(logRequests(log))
    .use('/assets', express.static(path.join(EDITOR_DIR, 'assets'), { immutable: true, maxAge: '1y' }))
    .use(noStore, apiRouter(handlers, access.guardApi))
    .get(CONSENT_CALLBACK_PATH, consentCallback)
    .get('/', access.signIn)
    .get('/index.html', editorPage)
    .use(express.static(EDITOR_DIR, { index: false }))
    .get('/{*rest}', editorPage)
    .use(answerFailure(log));
}

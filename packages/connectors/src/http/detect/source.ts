import type { Evaluator } from '@penstock/engine/runtime';
import { type Reply, RequestFailure } from '@penstock/http';
import { type Json, type JsonObject, PenstockError, readingFields, valueAt } from '@penstock/model';
import { openPage, type Page } from '@penstock/tables';
import * as z from 'zod';
import type { PlainRequest } from '../../importers/curl.ts';
import { Shapes } from '../paging/shape.ts';
import { judge } from '../requests/judge.ts';
import type { CollectorDocument } from '../settings/nodes.ts';
import { type RowSettings, type RowsPlace, rowSettings } from './place.ts';
import type { ProbeClient, ProbeOptions } from './probe-client.ts';

export type Reading = Pick<CollectorDocument, 'format' | 'encoding' | 'zipEntry'> & RowSettings;

export interface Tools {
  probeClient: ProbeClient;
  evaluator: Evaluator;
  io: Parameters<typeof openPage>[2];
}

/** A reply, read as the collector would read it. */
export interface Sample extends Pick<Reply, 'status' | 'headers' | 'url'> {
  /** Undefined where the request failed, the reply says so, or it cannot be read. */
  page: Page | undefined;
  /** Why there is no page, in the server's words where it gave any. */
  refusal?: string;
  document: Json | undefined;
  /** The text of a web page. */
  html?: string | undefined;
  rows: JsonObject[];
  /** Some servers leave the list out when it is empty. */
  lacksRows: boolean;
}

export function openReply({ bytes, headers, url }: Reply, reading: Reading, io: Tools['io']): Promise<Page> {
  const settings = z.object(readingFields).parse(reading);
  return openPage({ bytes, contentType: headers['content-type'], name: url }, settings, io);
}

/** A source whose format and rows are known, to be asked for other pages. */
export class Source {
  /** Lets the list be missing, which `lacksRows` then tells. */
  readonly rootPath: string | undefined;
  /** All that has been asked, so that findings can say what was tried. */
  readonly tried: { request: PlainRequest; sample: Sample }[] = [];
  private readonly reading: Reading;
  private readonly shapes: Shapes;
  private readonly samples = new WeakMap<Reply | RequestFailure, Sample>();

  constructor(
    readonly tools: Tools,
    reading: Reading,
    /** Undefined for formats that are rows and nothing else. */
    readonly place: RowsPlace | undefined,
  ) {
    const { rootPath, filter: _filter, ...layout } = place ? rowSettings(place) : ({} as RowSettings);
    this.rootPath = rootPath && `${rootPath}?`;
    this.shapes = new Shapes(this.rootPath);
    this.reading = { ...reading, ...layout, rootPath: this.rootPath };
  }

  async sample(request: PlainRequest, options?: ProbeOptions): Promise<Sample> {
    const answer = await this.tools.probeClient.ask(request, options);
    const known = this.samples.get(answer);
    if (known) return known;
    const sample =
      answer instanceof RequestFailure
        ? refused({ status: answer.reply?.status ?? 0, headers: {}, url: request.url }, answer.message)
        : await this.read(answer);
    this.samples.set(answer, sample);
    this.tried.push({ request, sample });
    return sample;
  }

  private async read(reply: Reply): Promise<Sample> {
    const { place, rootPath, tools } = this;
    const { status, headers, url } = reply;
    let document: Json | undefined;
    try {
      const page = await openReply(reply, this.reading, tools.io);
      await judge(tools.evaluator, { type: 'http-collector', rootPath }, { status, headers, page });
      document = place ? await page.body() : undefined;
      await this.shapes.check(page);
      const lacksRows = !!document && !!place?.keys.length && valueAt(document, place.keys.join('.')) === undefined;
      const rows = place?.kind === 'unknown' ? [] : await page.rows();
      const html = page.format === 'html' ? await page.text() : undefined;
      return { status, headers, url, page, document, html, rows, lacksRows };
    } catch (error) {
      if (!(error instanceof PenstockError)) throw error;
      return { ...refused(reply, error.message), document };
    }
  }
}

function refused({ status, headers, url }: Pick<Reply, 'status' | 'headers' | 'url'>, message: string): Sample {
  // The URL's own words, such as "limit", are not the server's.
  const refusal = message.replace(/https?:\/\/\S+/g, '');
  return { status, headers, url, page: undefined, refusal, document: undefined, rows: [], lacksRows: false };
}

import { jsonAnswer as json } from '@penstock/testkit';
import { after, cursor, elements, page, refusal, SIZE, strictly, window, xml } from './serving.ts';

/** Model-written mocks of how well-known APIs and frameworks page. */
export const KNOWN_APIS = [
  [
    'GitHub',
    (all, { query: q }, { url }) => {
      const p = page(all, Math.max(1, q.page ?? 1), q.per_page);
      return json(p.rows, p.more ? { link: `<${url}/things?per_page=${p.size}&page=${p.at + 1}>; rel="next"` } : {});
    },
  ],
  [
    'GitHub, pasted at its last page',
    (all, { query: q }) => {
      const p = page(all, Math.max(1, q.page ?? 1));
      return json(
        { total_count: p.total, incomplete_results: false, items: p.rows },
        p.more ? { link: `<?page=${p.at + 1}>; rel="next"` } : {},
      );
    },
    { target: '?page=3' },
  ],
  [
    'GitLab, by its headers',
    (all, { query: q }) => {
      const p = page(all, q.page, q.per_page);
      return json(p.rows, {
        'x-page': p.at,
        'x-next-page': p.more ? p.at + 1 : '',
        'x-total': p.total,
        'x-total-pages': p.pages,
      });
    },
  ],
  [
    'Stripe',
    strictly(['limit', 'starting_after'], (all, { query: q }) => {
      const p = after(all, q.starting_after, q.limit);
      return json({ object: 'list', url: '/v1/things', has_more: p.more, data: p.rows });
    }),
    { newestFirst: true },
  ],
  [
    'Slack',
    (all, { query: q }) => {
      const p = cursor(all, q.cursor, q.limit);
      return json({ ok: true, channels: p.rows, response_metadata: { next_cursor: p.next ?? '' } });
    },
  ],
  [
    'Slack, pasted with a cursor',
    (all, { query: q }) => {
      const p = cursor(all, q.cursor);
      return json({ ok: true, channels: p.rows, response_metadata: { next_cursor: p.next ?? '' } });
    },
    { target: '?cursor=YXQ6MjA%3D' },
  ],
  [
    'Google',
    (all, { query: q }) => {
      const p = cursor(all, q.pageToken, q.pageSize);
      return json({
        ...(p.rows.length && { files: p.rows }),
        ...(p.rows.length === p.size && { nextPageToken: p.last }),
      });
    },
  ],
  [
    'Microsoft Graph',
    (all, { query: q }, { url }) => {
      const p = cursor(all, q.$skiptoken, q.$top);
      const next = `${url}/things?$top=${p.size}&$skiptoken=${p.next}`;
      return json({ '@odata.context': `${url}/$metadata`, value: p.rows, ...(p.more && { '@odata.nextLink': next }) });
    },
  ],
  [
    'OData 2',
    (all, { query: q }, { url }) => {
      const p = window(all, q.$skip);
      return json({
        d: { results: p.rows, __count: String(p.total), ...(p.more && { __next: `${url}/things?$skip=${p.end}` }) },
      });
    },
  ],
  [
    'Salesforce',
    (all, { path }) => {
      const p = window(all, /-(\d+)$/.exec(path)?.[1]);
      return json({
        totalSize: p.total,
        done: !p.more,
        records: p.rows,
        ...(p.more && { nextRecordsUrl: `/query/01g-${p.end}` }),
      });
    },
    { grows: false },
  ],
  [
    'HubSpot',
    (all, { query: q }) => {
      const p = cursor(all, q.after, q.limit);
      return json({ results: p.rows, ...(p.more && { paging: { next: { after: p.next } } }) });
    },
  ],
  [
    'HubSpot 1',
    (all, { query: q }) => {
      const p = after(all, q.vidOffset, q.count);
      return json({ contacts: p.rows, 'has-more': p.more, 'vid-offset': p.rows.at(-1)?.id ?? 0 });
    },
  ],
  [
    'Jira, pasted in the middle',
    (all, { query: q }) => {
      const p = window(all, q.startAt);
      return json({ expand: 'names', startAt: p.start, maxResults: SIZE, total: p.total, issues: p.rows });
    },
    { target: '?jql=a&startAt=40' },
  ],
  [
    'Jira Agile',
    (all, { query: q }) => {
      const p = window(all, q.startAt);
      return json({ startAt: p.start, maxResults: SIZE, isLast: !p.more, values: p.rows });
    },
  ],
  [
    'Confluence',
    (all, { query: q, path }, { url }) => {
      const p = window(all, q.start);
      const links = { base: `${url}/v1`, ...(p.more && { next: `/things?start=${p.end}` }) };
      return path === '/v1/things'
        ? json({ results: p.rows, start: p.start, limit: SIZE, size: p.rows.length, _links: links })
        : refusal(404);
    },
  ],
  [
    'Zendesk',
    (all, { query: q }) => {
      const p = cursor(all, q['page[after]'], q['page[size]']);
      return json({
        things: p.rows,
        users: [...all, ...all],
        meta: { has_more: p.more, after_cursor: p.last, before_cursor: 'b' },
      });
    },
  ],
  [
    'Zendesk exports',
    (all, { query: q }) => {
      const p = cursor(all, q.cursor, q.per_page);
      return json({ tickets: p.rows, after_cursor: p.last, end_of_stream: !p.more });
    },
  ],
  [
    'Shopify',
    (all, { query: q }) => {
      const p = cursor(all, q.page_info, q.limit);
      return q.page
        ? refusal(400)
        : json({ things: p.rows }, p.more ? { link: `<?page_info=${p.next}>; rel="next"` } : {});
    },
  ],
  [
    'Notion',
    (all, { query: q }) => {
      const p = cursor(all, q.start_cursor, q.page_size);
      return json({ object: 'list', results: p.rows, next_cursor: p.next, has_more: p.more, type: 'user', user: {} });
    },
  ],
  [
    'Airtable',
    (all, { query: q }) => {
      if (/^\d+$/.test(q.offset)) return refusal(422);
      const p = cursor(all, q.offset, q.pageSize);
      return json({ records: p.rows, ...(p.more && { offset: p.next }) });
    },
  ],
  [
    'Twilio',
    (all, { query: q }) => {
      const p = page(all, q.Page, q.PageSize, 0);
      return json({
        messages: p.rows,
        page: p.at,
        first_page_uri: '/things?Page=0',
        previous_page_uri: null,
        next_page_uri: p.more ? `/things?Page=${p.at + 1}` : null,
      });
    },
  ],
  [
    'X',
    strictly(['pagination_token', 'max_results'], (all, { query: q }) => {
      const p = cursor(all, q.pagination_token, q.max_results);
      return json({
        data: p.rows,
        includes: { users: all },
        meta: { result_count: p.rows.length, ...(p.more && { next_token: p.next }) },
      });
    }),
    { grows: false },
  ],
  [
    'a cursor of 0 at the end',
    (all, { query: q }) => {
      const p = window(all, q.cursor ? Math.max(0, q.cursor - 9000) : 0);
      return json({ users: p.rows, next_cursor: p.more ? 9000 + p.end : 0, previous_cursor: 0 });
    },
  ],
  [
    'Facebook',
    (all, { query: q }, { url }) => {
      const p = cursor(all, q.after, q.limit);
      return json({
        data: p.rows,
        paging: { cursors: { before: 'b', after: p.last }, ...(p.more && { next: `${url}/things?after=${p.next}` }) },
      });
    },
  ],
  [
    'Reddit',
    (all, { query: q }) => {
      const p = cursor(all, q.after, q.limit);
      return json({
        kind: 'Listing',
        data: {
          after: p.next,
          dist: p.rows.length,
          before: null,
          children: p.rows.map((data) => ({ kind: 't3', data })),
        },
      });
    },
  ],
  [
    'Discord',
    (all, { query: q }) =>
      json(all.filter(({ id }) => id < (q.before ?? Infinity) && id > (q.after ?? 0)).slice(0, SIZE)),
    { newestFirst: true },
  ],
  [
    'an inclusive max_id',
    (all, { query: q }) => json(all.filter(({ id }) => id <= (q.max_id ?? Infinity)).slice(0, SIZE)),
    { newestFirst: true, grows: false },
  ],
  ['since_id', (all, { query: q }) => json({ things: all.filter(({ id }) => id > (q.since_id ?? 0)).slice(0, SIZE) })],
  [
    'an inclusive id as the cursor',
    (all, { query: q }) => {
      const p = window(all, q.cursor ? all.findIndex(({ id }) => String(id) === q.cursor) : 0);
      return json({ items: p.rows, next_cursor: p.more ? p.rows.at(-1).id : null });
    },
    { grows: false },
  ],
  [
    'an inclusive opaque cursor',
    (all, { query: q }) => {
      const p = window(all, q.cursor?.slice(1));
      return json({ items: p.rows, next_cursor: p.more ? `c${p.end - 1}` : null });
    },
    { grows: false },
  ],
  [
    'Intercom',
    (all, { query: q }) => {
      const p = cursor(all, q.starting_after, q.per_page);
      const next = p.more && { next: { page: p.end / p.size + 1, starting_after: p.next } };
      return json({
        type: 'list',
        data: p.rows,
        total_count: p.total,
        pages: { page: p.end / p.size, total_pages: Math.ceil(p.total / p.size), ...next },
      });
    },
  ],
  [
    'Asana',
    (all, { query: q }, { url }) => {
      const p = cursor(all, q.offset, q.limit);
      return json({
        data: p.rows,
        next_page: p.more
          ? { offset: p.next, path: `/x?offset=${p.next}`, uri: `${url}/things?offset=${p.next}` }
          : null,
      });
    },
  ],
  [
    'Zoom',
    (all, { query: q }) => {
      const p = cursor(all, q.next_page_token, q.page_size);
      return json({ page_size: p.size, total_records: p.total, next_page_token: p.next ?? '', users: p.rows });
    },
  ],
  [
    'Mailchimp',
    (all, { query: q }) =>
      json({
        members: window(all, q.offset, q.count).rows,
        list_id: 'a1',
        total_items: all.length,
        _links: [{ rel: 'self', href: '/things' }],
      }),
  ],
  [
    'S3',
    (all, { query: q }) => {
      const p = cursor(all, q['continuation-token']);
      const next = p.more ? `<NextContinuationToken>${p.next}</NextContinuationToken>` : '';
      return xml(
        `<ListBucketResult xmlns="urn:s3"><Name>b</Name><KeyCount>${p.rows.length}</KeyCount><IsTruncated>${p.more}</IsTruncated>${next}${elements('Contents', p.rows)}</ListBucketResult>`,
      );
    },
    { grows: false },
  ],
  [
    'Azure blobs',
    (all, { query: q }) => {
      const p = cursor(all, q.marker);
      return xml(
        `<EnumerationResults><Blobs>${elements('Blob', p.rows)}</Blobs><NextMarker>${p.next ?? ''}</NextMarker></EnumerationResults>`,
      );
    },
  ],
  [
    'Kubernetes',
    (all, { query: q }) => {
      const p = cursor(all, q.continue, q.limit);
      return json({
        kind: 'List',
        metadata: { resourceVersion: '7', ...(p.more && { continue: p.next, remainingItemCount: p.total - p.end }) },
        items: p.rows,
      });
    },
  ],
  [
    'Elasticsearch',
    strictly(['from', 'size'], (all, { query: q }) => {
      const hits = window(all, q.from, q.size).rows.map((_source) => ({
        _index: 'a',
        _id: `${_source.id}`,
        _score: 1,
        _source,
      }));
      return json({
        took: 1,
        timed_out: false,
        _shards: { total: 500 },
        hits: { total: { value: all.length, relation: 'eq' }, hits },
      });
    }),
  ],
  [
    'Solr',
    (all, { query: q }) =>
      json({
        responseHeader: { status: 0 },
        response: { numFound: all.length, start: Number(q.start ?? 0), docs: window(all, q.start).rows },
      }),
  ],
  [
    'Solr with cursorMark',
    (all, { query: q }) => {
      const p = cursor(all, q.cursorMark === '*' ? '' : q.cursorMark);
      return json({ response: { numFound: p.total, start: 0, docs: p.rows }, nextCursorMark: p.last });
    },
    { target: '?cursorMark=*' },
  ],
  [
    'CKAN',
    (all, { query: q }) => {
      const p = window(all, q.offset);
      const fields = [
        { id: 'id', type: 'int' },
        { id: 'name', type: 'text' },
      ];
      return json({
        success: true,
        result: {
          fields,
          records: p.rows,
          _links: { start: '/things', next: `/things?offset=${p.end}` },
          total: p.total,
        },
      });
    },
  ],
  ['Socrata', strictly(['$offset', '$limit'], (all, { query: q }) => json(window(all, q.$offset, q.$limit).rows))],
  [
    'CSV by offset',
    (all, { query: q }) => ({
      headers: { 'content-type': 'text/csv' },
      body: `id,name\n${window(all, q.offset)
        .rows.map(({ id, name }) => `${id},${name}\n`)
        .join('')}`,
    }),
  ],
  [
    'ArcGIS',
    (all, { query: q }) => {
      const p = window(all, q.resultOffset);
      return json({
        objectIdFieldName: 'id',
        fields: [{ name: 'id' }, { name: 'name' }],
        features: p.rows.map((attributes) => ({ attributes })),
        ...(p.more && { exceededTransferLimit: true }),
      });
    },
  ],
  [
    'OGC',
    (all, { query: q }) => {
      const p = window(all, q.startindex);
      const links = [
        { rel: 'self', href: '/things' },
        p.start && { rel: 'prev', href: '/things' },
        p.more && { rel: 'next', href: `/things?startindex=${p.end}` },
      ];
      return json({
        type: 'FeatureCollection',
        features: p.rows,
        numberMatched: p.total,
        numberReturned: p.rows.length,
        links: links.filter(Boolean),
      });
    },
  ],
  [
    'FHIR',
    (all, { query: q }, { url }) => {
      const p = cursor(all, q._getpages);
      const link = [
        { relation: 'self', url },
        ...(p.more ? [{ relation: 'next', url: `${url}/fhir?_getpages=${p.next}` }] : []),
      ];
      return json({
        resourceType: 'Bundle',
        id: 'b1',
        total: p.total,
        link,
        entry: p.rows.map((resource) => ({ fullUrl: url, resource })),
      });
    },
  ],
  [
    'MediaWiki',
    (all, { query: q }) => {
      const p = cursor(all, q.apcontinue);
      return json({
        batchcomplete: '',
        ...(p.more && { continue: { apcontinue: p.next, continue: '-||' } }),
        query: { pages: Object.fromEntries(p.rows.map((row) => [row.id, row])) },
      });
    },
    { grows: false },
  ],
  [
    'the World Bank',
    (all, { query: q }) => {
      const p = page(all, q.page);
      return json([{ page: p.at, pages: p.pages, per_page: '10', total: p.total }, p.rows.length ? p.rows : null]);
    },
  ],
  [
    'Crossref',
    (all, { query: q }) =>
      json({
        status: 'ok',
        message: {
          facets: {},
          'total-results': all.length,
          items: window(all, q.offset).rows,
          'items-per-page': SIZE,
          query: { 'start-index': Number(q.offset ?? 0) },
        },
      }),
  ],
  [
    'OpenAlex',
    (all, { query: q }) =>
      json({
        meta: { count: all.length, page: Number(q.page ?? 1), per_page: SIZE, next_cursor: null },
        results: page(all, q.page).rows,
        group_by: [],
      }),
  ],
  [
    'Stack Exchange',
    (all, { query: q }) =>
      json({ items: page(all, q.page).rows, has_more: page(all, q.page).more, quota_max: 300, quota_remaining: 299 }),
  ],
  [
    'WordPress',
    (all, { query: q }) => {
      const p = page(all, q.page);
      return p.at < 1 || p.at > p.pages
        ? refusal(400)
        : json(p.rows, { 'x-wp-total': p.total, 'x-wp-totalpages': p.pages });
    },
  ],
  [
    'Atom',
    (all, { query: q }) => {
      const p = page(all, q.p);
      return xml(
        `<feed xmlns="http://www.w3.org/2005/Atom"><id>urn:a</id><link rel="self" href="/things"/>${p.more ? `<link rel="next" href="/things?p=${p.at + 1}"/>` : ''}${elements('entry', p.rows)}</feed>`,
      );
    },
  ],
  [
    'RSS',
    (all, { query: q }) => {
      const p = page(all, q.paged);
      return p.rows.length
        ? xml(
            `<rss version="2.0"><channel><title>t</title><link>http://a.test/</link>${elements('item', p.rows)}</channel></rss>`,
          )
        : refusal(404);
    },
  ],
  [
    'OAI-PMH',
    (all, { query: q }) => {
      if (q.resumptionToken && q.metadataPrefix) return xml('<OAI-PMH><error code="badArgument">No.</error></OAI-PMH>');
      const p = cursor(all, q.resumptionToken);
      return xml(
        `<OAI-PMH><ListRecords>${elements('record', p.rows)}<resumptionToken completeListSize="${p.total}" cursor="${p.start}">${p.next ?? ''}</resumptionToken></ListRecords></OAI-PMH>`,
      );
    },
    { target: '?verb=ListRecords&metadataPrefix=dc' },
  ],
  [
    'SCIM',
    (all, { query: q }) => {
      const p = window(all, Math.max(1, q.startIndex ?? 1) - 1);
      return json({
        schemas: ['urn:list'],
        totalResults: p.total,
        startIndex: p.start + 1,
        itemsPerPage: p.rows.length,
        Resources: p.rows,
      });
    },
  ],
  [
    'Django REST, behind a proxy',
    (all, { query: q }) => {
      const p = page(all, q.page);
      return p.at > p.pages || p.at < 1
        ? refusal(404)
        : json({
            count: p.total,
            next: p.more ? `http://127.0.0.1:1/v1/things?page=${p.at + 1}` : null,
            previous: null,
            results: p.rows,
          });
    },
    { grows: false },
  ],
  [
    'Django REST',
    (all, { query: q }, { url }) => {
      const p = page(all, q.page);
      return p.at > p.pages || p.at < 1
        ? refusal(404)
        : json({
            count: p.total,
            next: p.more ? `${url}/v1/things?page=${p.at + 1}` : null,
            previous: null,
            results: p.rows,
          });
    },
    { target: '?page=2' },
  ],
  [
    'Laravel',
    (all, { query: q }, { url }) => {
      const p = page(all, Math.max(1, q.page ?? 1));
      const links = Array.from({ length: 12 }, (_, at) => ({ url, label: `${at}`, active: false }));
      return json({
        current_page: p.at,
        data: p.rows,
        from: p.start + 1,
        last_page: p.pages,
        links,
        next_page_url: p.more ? `${url}/things?page=${p.at + 1}` : null,
        total: p.total,
      });
    },
  ],
  [
    'Rails',
    (all, { query: q }) => {
      const p = page(all, q.page);
      return json({
        things: p.rows,
        meta: { current_page: p.at, next_page: p.more ? p.at + 1 : null, total_pages: p.pages, total_count: p.total },
      });
    },
  ],
  [
    'Spring Data, pasted at its second page',
    (all, { query: q }) => {
      const p = page(all, q.page, SIZE, 0);
      return json({
        content: p.rows,
        pageable: { pageNumber: p.at, offset: p.start, sort: [] },
        totalElements: p.total,
        totalPages: p.pages,
        last: !p.more,
        number: p.at,
      });
    },
    { target: '?page=1&size=10' },
  ],
  [
    'HAL',
    (all, { query: q }) => {
      const p = page(all, q.page, SIZE, 0);
      return json({
        ...(p.rows.length && { _embedded: { thingList: p.rows } }),
        _links: { self: { href: '/things' }, ...(p.more && { next: { href: `/things?page=${p.at + 1}` } }) },
        page: { size: SIZE, totalElements: p.total, number: p.at },
      });
    },
  ],
  [
    'JSON:API',
    (all, { query: q, headers }) => {
      if (!headers.accept.includes('vnd.api+json')) return refusal(406);
      const p = page(all, q['page[number]']);
      return json(
        { data: p.rows, included: all, links: { next: p.more ? `/things?page%5Bnumber%5D=${p.at + 1}` : null } },
        { 'content-type': 'application/vnd.api+json' },
      );
    },
  ],
  [
    'Hydra',
    (all, { query: q }) => {
      const p = page(all, q.page);
      return json({
        '@id': '/things',
        'hydra:member': p.rows,
        'hydra:totalItems': p.total,
        'hydra:view': { '@id': '/things?page=1', ...(p.more && { 'hydra:next': `/things?page=${p.at + 1}` }) },
      });
    },
  ],
  [
    'Strapi',
    (all, { query: q }) => {
      const p = page(all, q['pagination[page]']);
      return json({
        data: p.rows,
        meta: { pagination: { page: p.at, pageSize: SIZE, pageCount: p.pages, total: p.total } },
      });
    },
  ],
  [
    'Directus',
    (all, { query: q }) =>
      json({ data: window(all, q.offset).rows, meta: { total_count: 9999, filter_count: all.length } }),
  ],
  [
    'PocketBase',
    (all, { query: q }) => {
      const p = page(all, Math.min(q.page ?? 1, page(all).pages));
      return json({ page: p.at, perPage: SIZE, totalItems: p.total, totalPages: p.pages, items: p.rows });
    },
  ],
  [
    'PostgREST',
    strictly(['offset', 'limit'], (all, { query: q }) => {
      const p = window(all, q.offset, q.limit);
      return p.start >= p.total
        ? refusal(416)
        : json(p.rows, { 'content-range': `${p.start}-${p.start + p.rows.length - 1}/*` });
    }),
  ],
  [
    'a Range header',
    (all, { headers }) => {
      const p = window(all, /=(\d+)/.exec(headers.range ?? '')?.[1]);
      return json(p.rows, { 'content-range': `items ${p.start}-${p.start + p.rows.length - 1}/${p.total}` }, 206);
    },
    { grows: false },
  ],
  [
    'Feathers',
    (all, { query: q }) =>
      json({ total: all.length, limit: SIZE, skip: Number(q.$skip ?? 0), data: window(all, q.$skip).rows }),
  ],
  [
    'json-server 0',
    (all, { query: q }) => json(page(all, q._page).rows, { 'x-total-count': all.length }),
    { target: '?_limit=10' },
  ],
  [
    'json-server 1',
    (all, { query: q }) => {
      const p = page(all, Math.max(1, Math.min(q._page, page(all).pages)));
      return json(
        q._page
          ? {
              first: 1,
              prev: p.at - 1 || null,
              next: p.more ? p.at + 1 : null,
              last: p.pages,
              pages: p.pages,
              items: p.total,
              data: p.rows,
            }
          : all,
      );
    },
    { target: '?_page=2' },
  ],
];

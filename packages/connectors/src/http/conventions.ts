import { plainName } from '@penstock/model';

/** What APIs call their rows and paging. Detection reads replies by these names, and the OpenAPI import schemas. */

const list = (names: string): string[] => names.trim().split(/\s+/);

// Parameters, as they are spelled, the likeliest first.
export const PAGE_PARAMETERS = list(`page _page page[number] pageNumber page_number pageNo pageNum pageIndex p paged
  pagination[page] page_no page_num page_index pagenum currentPage current_page pg Page PageNumber`);
export const OFFSET_PARAMETERS = list(`offset skip start $skip $offset startIndex startAt from _start page[offset]
  resultOffset start_index start-index startindex pagination[start] _offset sysparm_offset retstart startPosition
  startRow skipCount Offset first firstResult`);
export const CURSOR_PARAMETERS = list(`cursor after page_token pageToken next_token nextToken next_cursor start_cursor
  page[after] page[cursor] pagination_token continuation continuationToken continuation_token starting_after marker next
  page_cursor pageCursor paginationToken page_info $skiptoken scroll_id bookmark continue cursorMark resumptionToken
  continuation-token nextPageToken next_page_token after_cursor startCursor ExclusiveStartKey`);
/** Take the id of a row, and give those that follow it in the list. */
export const AFTER_PARAMETERS = list(`starting_after after since_id after_id since last_id from_id start_after afterId
  sinceId startingAfter startAfter lastId fromId start_id min_id id_gt id__gt id_after marker page[after]
  start-after _next last`);
/** Take the id of a row, and give older ones. */
export const BEFORE_PARAMETERS = list('before max_id before_id until_id beforeId maxId older_than id_lt ending_before');
export const SIZE_PARAMETERS = list(`limit per_page page_size pageSize perPage size maxResults max_results count $top
  _limit _per_page $limit page[size] page[limit] pagesize rows take first hitsPerPage pagelen resultRecordCount
  max max-keys _size _count PageSize Limit`);

export function isOneOf(parameters: readonly string[], name: string): boolean {
  return parameters.some((parameter) => plainName(parameter) === plainName(name));
}

/** The end of a path that a POST only reads from. */
export const READING_PATH =
  /[/:._-](?:search|query|list|find|lookup|get|sparql|kv\/range|all_docs)(?:[/_-](?:jql|v?\d+))?(?:\.json)?\/?$/i;

// Keys of a reply, tested against their plain names.
export const ROWS_KEY =
  /^(?:data|items?|results?|records?|rows?|values?|entries|entry|elements|content|contents|hits|docs|documents|edges|nodes|list|objects|resources|features|members?|children|bindings|collection|entities|payload)$/;
export const DECOY_KEY =
  /^(?:errors?|warnings?|links?|included|includes|linked|references|facets?\w*|aggregations|columns|fields|headers?|schemas?|meta|metadata|context|sort|sorts|filters?|pagination|paging|pageinfo|breadcrumbs|suggestions|notices|debug|extensions|commonprefixes)$/;
export const MORE_KEY =
  /^(?:has(?:more|next)\w*|more(?:results|available|items\w*|records|data|pages)?|(?:is)?truncated|exceededtransferlimit|nextpageexists|islimited)$/;
export const TOTAL_KEY =
  /^(?:filtercount|recordsfiltered|total(?:count|results?|items?|elements|size|entries|records?|rows|hits|docs|objects|matches|found|(?:item|record|result|row|entry)s?count|numberof(?:records|results|items))?|(?:pagination|records|results|items)total(?:count)?|paginationitemcount|num(?:found|results)|nbhits|numbermatched|numberofrecords|hitcount|completelistsize)$/;
/** Words of a key that holds where the next page starts, and words that say it holds something else. */
export const CURSOR_KEY = /next|cursor|continu|marker|bookmark|scroll|after|token$|^lastevaluatedkey$|^paginationkey$/;
export const NOT_CURSOR_KEY =
  /prev|before|^start(?!ingafter)|first|self|current|csrf|access|auth|refresh|session|sync|delta|retry|expir|^has|update|reset|request|nextrun|nextpoll/;

/** The parameters that may take the cursor which a reply holds under `key`, the likeliest first. */
export function cursorParameters(key: string): string[] {
  const written = key.replace(/^(?:x-(?:ms-)?|[@_])/i, '');
  const bare = written.replace(/^next[-_]?/i, '');
  const words = bare.split(/[-_]|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  const camel = words.join('_').replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  const derived = [/^next[A-Z]/.test(written) ? camel : bare, written, words.join('_'), camel, words.join('-')];
  const usual =
    plainName(key) === 'nexttoken' ? [written, 'pagination_token'] : (USUAL_PARAMETERS.get(plainName(key)) ?? []);
  return [...new Set([...usual, ...derived, ...CURSOR_PARAMETERS])].filter(Boolean);
}

const USUAL_PARAMETERS = new Map([
  ['next', ['cursor', 'next', 'after']],
  ['endcursor', ['after', 'cursor']],
  ['aftercursor', ['page[after]', 'cursor']],
  ['nextcursor', ['cursor', 'start_cursor']],

  ['nextcontinuationtoken', ['continuation-token']],
  ['nextid', ['next_id', 'start_id', 'from_id']],
  ['end', ['from']],
  ['lastid', ['after', 'after_id', 'starting_after']],
  ['lastseq', ['since']],
  ['nextpageoffset', ['offset']],
  ['nextmarker', ['marker']],
  ['nextpagestart', ['start']],
  ['lastevaluatedkey', ['ExclusiveStartKey']],
  ['scrollid', ['scroll_id']],
  ['scrollparam', ['scroll_param']],
]);

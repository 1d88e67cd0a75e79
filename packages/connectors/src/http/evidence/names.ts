import { MORE_KEY, TOTAL_KEY } from '../conventions.ts';
import { byName } from './envelope.ts';

/** What a key beside the rows, or a header, may state. Each is tested against the plain name, and the first wins. */
const ROLES = {
  /** True where the server left rows out of this very page. */
  partial: /^(?:(?:is)?partial(?:results?|data|response)?|timedout|(?:is)?incomplete(?:results?|search)?)$/,
  /** True where the list was cut. False says nothing of further pages. */
  cut: /^(?:(?:is|was|results?)?truncated|exceededtransferlimit|islimited|limitreached)$/,
  /** True while there are further pages. */
  more: /^(?:has(?:more|next)(?:page|pages|results?|items|data|records|rows|entries|elements)?|more(?:results|available|items\w*|records|rows|data|pages)?|nextpageexists)$/,
  /** The same, perhaps of another list than the rows. */
  moreOfSome: MORE_KEY,
  /** True on the last page. */
  last: /^(?:(?:is)?last|islastpage|endofstream)$/,
  /** False until the last page, though true may speak of a job and not of its pages. */
  done: /^(?:is|job)?(?:done|complete|finished)$/,
  /** How many rows are still to come. */
  remaining: /^(?:pending|remaining(?:item|record|row)s?(?:count)?)$/,
  next: /^(?:opc|pagination)?next(?:page|records|results)?(?:url|uri|link|href|cursor(?:mark)?|token|offset|marker|key|start|id|number|continuationtoken|range)$|^(?:opc|pagination)?nextpage$|^(?:continuation|resumption)(?:token)?$|^continuationnext\w+$|^(?:lastevaluatedkey|sforcelocator)$/,
  bareNext: /^next$/,
  /** Holds where the next page starts with some servers, and is always there with others. */
  cursor: /^(?:cursor|after|aftercursor|continue|paginationtoken|pagetoken)$/,
  /** Always there with most servers. */
  position: /^(?:scroll(?:id|token|cursor)|pag(?:e|ing)state|endcursor|bookmark)$/,
  /** The rows that match, where another total counts those before the server's filter. */
  filteredTotal: /^(?:filtercount|recordsfiltered|filteredtablerowscount|filteredcount|totalfiltered)$/,
  lowerBound: /^rowsbeforelimitatleast$/,
  estimate: /^(?:estimatedtotal(?:hits|results)|resultsizeestimate|totalestimatedmatches)$/,
  /** May as well be a sum of money. */
  bareTotal: /^total$/,
  total: TOTAL_KEY,
  /** May as well be the size of this page. */
  count: /^(?:items|(?:item|record|results?|row)?count)$/,
  pageCount: /^(?:(?:pagination)?(?:totalpages?(?:count)?|pagecount)|lastpage|n(?:b|um|umberof)pages)$/,
  barePageCount: /^pages$/,
  page: /^(?:pagination)?(?:current)?page(?:number|no|num|index)?$/,
  offset: /^(?:offset|skip|start(?:at|index|position|row)?)$/,
  pageSize: /^(?:pagination)?(?:limit|perpage|pagesize|pagelen|maxresults|maxkeys|itemsperpage|hitsperpage)$/,
  /** Beside a total, says whether counting stopped early. */
  exactness: /^(?:relation|numfoundexact|exhaustivenbhits|totalisexact)$/,
  money: /^(?:subtotal|tax(?:es)?|vat|currency(?:code)?|discount|shipping)$/,
  /** Beside a cursor, shows that the two only mark the edges of this page. */
  edge: /^(?:before|beforecursor|startcursor)$/,
  links: /^links?$/,
  warnings: /^warnings$/,
};

/** `lost` counts parts of the source that did not answer. */
export type Role = keyof typeof ROLES | 'lost';

const roles = Object.entries(ROLES) as [Role, RegExp][];

export const roleOf = byName((name, key): Role | undefined => {
  if (/^@?(?:odata|iot)\.count$/.test(key)) return 'total';
  return roles.find(([, pattern]) => pattern.test(name))?.[0];
});

/** Whether an object beside the rows speaks of their list, of something else, or may do either. */
export const topicOf = byName((name): 'list' | 'other' | undefined => {
  if (
    /^(?:prev\w*|shards|clusters|facets?\w*|aggregations|include[ds]|\w*ratelimit\w*|quota|usage|extensions|debug|request|params|parameters)$/.test(
      name,
    )
  )
    return 'other';
  return /meta|pag(?:e|ing|inat)|^(?:result|search|query)?info(?:rmation)?$|header|attr|resultset|cursor|^(?:links?|properties|view|nav\w*|response|context|search|query|queries)$/.test(
    name,
  )
    ? 'list'
    : undefined;
});

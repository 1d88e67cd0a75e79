// Text that is ordered as a number or a time. The patterns mean the same to every database, and ignore case.

const DAY = '[1-9][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])';

export const NUMBER_TEXT = '^-?[0-9]+([.][0-9]+)?$';
export const ISO_TIME = `^${DAY}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)? ?(Z|UTC|[+-][0-9]{2}(:?[0-9]{2})?)?)?$`;
/** Such as "Wed, 03 Jan 2024 10:00:00 GMT". The groups are the day, the time and the zone. */
export const MAIL_TIME = '^(?:[a-z]{3},? )?([0-9]{1,2} [a-z]{3} [0-9]{4}) ([0-9:]+) (GMT|UTC|[+-][0-9]{4})$';
/** Such as "Wed Jan 03 10:00:00 +0000 2024". The groups are the month, the day, the time, the zone and the year. */
export const CLOCK_TIME = '^(?:[a-z]{3},? )?([a-z]{3}) ([0-9]{2}) ([0-9:]+) ([+-][0-9]{4}) ([0-9]{4})$';
export const TIME_TEXT = [ISO_TIME, MAIL_TIME, CLOCK_TIME].join('|');

export const TIME_ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone').filter((zone) => zone !== 'UTC')];
export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

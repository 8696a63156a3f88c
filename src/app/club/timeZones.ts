import { rawTimeZones, timeZonesNames } from '@vvo/tzdb';

/** In lower case, without accents, and with the underscores of a zone's name. */
function plain(text: string): string {
  return text.trim().toLowerCase().normalize('NFD').replace(/\p{M}/gu, '').replaceAll(' ', '_');
}

function acceptedName(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** `Intl` lists some zones only under a former name, such as Asia/Calcutta, though it accepts today's. */
const ZONES = [...new Set(['UTC', ...timeZonesNames, ...Intl.supportedValuesOf('timeZone')])];

function zonesWithCity(isWanted: (city: string) => boolean): string[] {
  return rawTimeZones.flatMap(({ name, mainCities }) => (mainCities.map(plain).some(isWanted) ? name : []));
}

/** Any name that `Intl` accepts, in any letter case, or a large city. */
export function parseTimeZone(typed: string): string | undefined {
  const wanted = plain(typed);
  const listed = ZONES.filter((zone) => `/${plain(zone)}`.endsWith(`/${wanted}`));
  return (
    listed.find(acceptedName) ??
    acceptedName(wanted) ??
    zonesWithCity((city) => city === wanted).find(acceptedName)
  );
}

/** The first `count` for what has been typed so far. */
export function timeZonesLike(typed: string, count: number): string[] {
  const wanted = plain(typed);
  const alike = new Set([
    ...[parseTimeZone(typed) ?? []].flat(),
    ...ZONES.filter((zone) => plain(zone).includes(wanted)),
    ...zonesWithCity((city) => city.startsWith(wanted)),
  ]);
  return [...alike].slice(0, count).filter(acceptedName);
}

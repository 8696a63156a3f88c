/** The starts of their names in English, German, French, Spanish, Italian, Portuguese and Dutch. */
const MONTHS = [
  /j[aä]n|ene|genn/,
  /f[eé][bv]/,
  /m[aä]r|maa|mrt/,
  /a[pvb]r/,
  /ma[yig]|mei/,
  /jun|juin|giu/,
  /jul|juil|lug/,
  /au[gû]|ago|ao[uû]/,
  /se[pt]/,
  /o[cktu]t/,
  /nov/,
  /d[eéi][cz]/,
];

type Parts = readonly [year: number, month?: number, day?: number];

function partsOf(text: string): Parts | undefined {
  const yearFirst = /^(\d{4})(?:[.\-/ ](\d\d?)(?!\d)(?:[.\-/ ](\d\d?))?|(\d\d)(\d\d)$|$|[.\-/]\?)/.exec(text);
  if (yearFirst)
    return [Number(yearFirst[1]), Number(yearFirst[2] ?? yearFirst[4]), Number(yearFirst[3] ?? yearFirst[5])];
  const year = Number(/(?<!\d)\d{4}(?!\d)/.exec(text)?.[0]);
  if (Number.isNaN(year)) return undefined;
  const [first, second] = (text.match(/(?<!\d)\d\d?(?!\d)/g) ?? []).map(Number);
  const named = MONTHS.findIndex((month) => month.test(text.toLowerCase()));
  if (named >= 0) return [year, named + 1, first];
  // Beside a month's name that is not known, the number is the day.
  if (second === undefined) return /\p{L}/u.test(text) ? [year] : [year, first];
  if (second > 12) return [year, first, second];
  // 3/4/2021 is March in America and April elsewhere, so only its year is known.
  return text.includes('/') && first <= 12 && first !== second ? [year] : [year, second, first];
}

function withCentury(text: string): string {
  return text.replace(
    /^(\d\d?[./]\d\d?[./])(\d\d)$/,
    (_, start: string, year: string) => `${start}${year < '50' ? 20 : 19}${year}`,
  );
}

/** The start of the day, in any common spelling. A part that is unknown or impossible counts as the first month or day. */
export function parseDate(text: string): number | undefined {
  const [year, month = 0, day = 0] = partsOf(withCentury(text.trim().slice(0, 40))) ?? [];
  if (year === undefined || year < 1000) return undefined;
  if (!(month >= 1 && month <= 12)) return Date.UTC(year, 0);
  const dayMs = Date.UTC(year, month - 1, day);
  return day >= 1 && dayMs < Date.UTC(year, month) ? dayMs : Date.UTC(year, month - 1);
}

import type { Game, Termination } from '../game.js';

/** Chess.com words a game's end in its reader's language. */
const ON_TIME =
  /(?:on|of|by) time|time ?(?:out|expired|exceeded)|^time$|^zü$|\bflag|tiempo|temps|\bzeit|tempo\b|\btijd|czas|врем|за часом|süre|zaman|waktu|\btid(?:en)?\b|\bčas|\bidő|\btimp|χρόν|時間|时间|超时|시간|الوقت|giờ/;
const RESIGNED =
  /resign|(?:por|par|per) (?:abb?andon|desist|rendi)|aufg(?:abe|egeben)|opg(?:ave|egeven)|rezygn|podda|сда[лч]|terk|menyerah|기권|投了|认输/;
const LEFT = /abandoned|abandonada|abandonnée|abbandonata|abgebrochen|verla[st]+en|porzuc|покинут/;
const FORFEITED =
  /^(?:unplayed|forfeit(?:ed)?|default|walkover|no show|kampflos|forfait|bye)$|\b(?:by|on) (?:forfeit|default|walkover)$/;
/** `0-0`, `+ -`, `-:+`, `+/-`, `1-0 ff`, `1F-0F`. */
const FORFEIT_RESULT = /^(?:0 ?[\p{Pd}:] ?0|[+-] ?[-:/]? ?[+-]|.*\d ?\(?(?:f+|def\.?|w\/?o)\)?(?:-.*)?)$/iu;

export function isForfeitResult(text: string): boolean {
  return FORFEIT_RESULT.test(text);
}

/** From the Termination tag. */
export function readEnding(
  termination: string,
  result: Game['result'],
  players: Game['players'],
): Termination {
  if (termination === 'Normal' && result) return result === 'draw' ? 'draw' : 'resignation';
  if (termination === 'Time forfeit') return 'timeForfeit';
  // The winner may be called Tempo.
  const words = [players.white, players.black]
    .reduce((text, { name }) => (name ? text.replace(`${name} `, '') : text), termination)
    .trim()
    .toLowerCase();
  if (words === 'abandoned') return 'unplayed';
  if (words === 'time forfeit') return 'timeForfeit';
  if (FORFEITED.test(words)) return 'forfeit';
  if (result === 'draw') return 'draw';
  if (ON_TIME.test(words) && !RESIGNED.test(words)) return 'flag';
  if (LEFT.test(words)) return 'left';
  return result && (words === 'normal' || RESIGNED.test(words)) ? 'resignation' : 'other';
}

/** FICS, and people who type in their games, say it in the last comment. */
export function endingIn(comment: string): Termination | undefined {
  if (/(?:forfeits|lost|loses|wins|won|[01]) on time|^\s*(?:time|zeit|zü)\.?\s*$/i.test(comment))
    return 'flag';
  return / resign(?:s|ed)\.?\s*$/.test(comment) ? 'resignation' : undefined;
}

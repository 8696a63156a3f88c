/** What the program must know of a site beside its API, which `src/sites` holds. */
interface SiteFacts {
  readonly name: string;
  /** Captures the username. */
  readonly profileAddress: RegExp;
  /** Where an owner puts the code that proves the account theirs. */
  readonly codePlace: { readonly field: string; readonly url: string; readonly isCached: boolean };
  /** Stands for it in a button's id, so it never changes. */
  readonly mark: string;
}

/** The sites that games can be fetched from. The first is the default. */
export const SITES = {
  lichess: {
    name: 'Lichess',
    profileAddress: /^(?:https?:\/\/)?(?:www\.)?lichess\.org\/(?:[a-z]{2}\/)?@\/([^/?#]+)/i,
    codePlace: {
      field: 'biography or location',
      url: 'https://lichess.org/account/profile',
      isCached: false,
    },
    mark: '',
  },
  chesscom: {
    name: 'Chess.com',
    profileAddress:
      /^(?:https?:\/\/)?(?:www\.|api\.)?chess\.com\/(?:[a-z-]{2,5}\/)?(?:member|player|stats\/[\w/]+|games\/archive)\/([^/?#]+)/i,
    codePlace: { field: 'location', url: 'https://www.chess.com/settings/profile', isCached: true },
    mark: 'c',
  },
} satisfies Record<string, SiteFacts>;

/** Chess.com's address of a game has a number, or one of these. */
export function isUuid(id: string): boolean {
  return /^[\da-f]{8}(?:-?[\da-f]{4}){6}$/.test(id);
}

export type OnlineSite = keyof typeof SITES;

export const ONLINE_SITES = Object.keys(SITES) as OnlineSite[];

export type SyncProgress =
  | { readonly stage: 'waiting'; readonly place: number }
  | { readonly stage: 'downloading'; readonly games: number; readonly wanted: number };

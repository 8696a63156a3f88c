import type { Speed } from '../../../games/timeControl.js';

/** What an admin chooses. */
export interface GuildSettings {
  readonly channelId?: string;
  /** 0 is Monday. */
  readonly weekday: number;
  readonly hour: number;
  readonly timeZone: string;
  readonly speed?: Speed;
  readonly needsProof: boolean;
  /** Its holders may coach, beside those with Manage Server. */
  readonly classRoleId?: string;
}

/** Why the weekly post cannot be made, until an admin acts. */
export type Trouble = 'channelGone' | 'noPermission';

/** Why a member who has joined has no row. */
export type Absence =
  { readonly kind: 'tooFewGames'; readonly games: number } | { readonly kind: 'unproven' | 'barred' };

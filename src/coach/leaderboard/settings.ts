import type { Speed } from '../../games/timeControl.js';

/** What an admin chooses. */
export interface GuildSettings {
  readonly channelId?: string;
  /** 0 is Monday. */
  readonly weekday: number;
  readonly hour: number;
  readonly timeZone: string;
  readonly speed?: Speed;
  readonly needsProof: boolean;
}

/** Why the weekly post cannot be made, until an admin acts. */
export type Trouble = 'channelGone' | 'noPermission';

/** Why a member who has joined has no row. */
export type Absence = 'tooFewGames' | 'unproven' | 'barred';

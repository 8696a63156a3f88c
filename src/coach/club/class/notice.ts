/** A message that tells of homework. */
export interface Notice {
  readonly homeworkId: number;
  readonly isReminder: boolean;
  /** Absent for the one in the channel. */
  readonly userId?: string;
  /** Where it goes, unless it goes by direct message. Absent if the bot may post nowhere. */
  readonly channelId: string | undefined;
}

/** How many students hear of it, and where. */
export interface Told extends Pick<Notice, 'channelId' | 'isReminder'> {
  readonly direct: number;
  readonly others: number;
  readonly isDelayed: boolean;
}

/** For a coach who has been shown a mistake in what they set. */
export const SECOND_THOUGHTS_MS: number = 5 * 60_000;

import { MessageFlags } from 'discord.js';
import type { Logger } from 'pino';
import { untilAborted, withTimeLimit } from '../base/abort.js';
import { Failure, type Problem } from '../base/problem.js';
import { problemSentence } from '../view/problems.js';
import type { Button, Reply, RichText } from '../view/reply.js';
import type { UserInteraction } from './command.js';
import { type Message, toMessage } from './message.js';
import { ProgressDisplay } from './progress.js';
import { splitFor, type Visibility } from './visibility.js';

/** A reply that is ready to be sent. */
export interface Drawn {
  readonly shown: Message;
  readonly withheld?: Message;
}

/** All that is sent for one interaction, from its acknowledgement to the reply. */
export class InteractionAnswer {
  private progress: ProgressDisplay | undefined;
  private keepsDraft: boolean = false;

  constructor(
    private readonly interaction: UserInteraction,
    readonly visibility: Visibility,
    private readonly log: Logger,
  ) {}

  /** Discord allows three seconds for this, so nothing comes before it. */
  async acknowledge(): Promise<void> {
    const { interaction, visibility } = this;
    // To edit a silent reply would be to edit the channel's message, so it has no progress either.
    if (visibility === 'silent' && !interaction.isChatInputCommand())
      return void (await interaction.deferUpdate());
    if (visibility === 'inPlace' && !interaction.isChatInputCommand()) await interaction.deferUpdate();
    else
      await interaction.deferReply({ flags: visibility === 'public' ? undefined : MessageFlags.Ephemeral });
    this.progress = new ProgressDisplay((reply) =>
      this.showInterim(reply).catch((error: unknown) =>
        this.log.debug({ err: error }, 'progress was not shown'),
      ),
    );
  }

  showProgress(text: RichText): void {
    this.progress?.show(text);
  }

  showDraft(draft: Reply): void {
    this.keepsDraft = Boolean(draft.isFinished);
    this.progress?.showNow(draft);
  }

  async draw(reply: Reply): Promise<Drawn> {
    const { shown, withheld } = splitFor(this.visibility, reply);
    const { id } = this.interaction.user;
    return { shown: await toMessage(shown, id), withheld: withheld && (await toMessage(withheld, id)) };
  }

  async send({ shown, withheld }: Drawn): Promise<void> {
    await this.progress?.stop();
    if (this.visibility !== 'silent') await this.edit(shown);
    else if (shown.content || shown.embeds.length > 0) await this.followUp(shown);
    if (withheld) await this.followUp(withheld);
  }

  async fail(problem: Problem, buttons: readonly Button[] = []): Promise<void> {
    await this.progress?.stop();
    const message = await toMessage({ text: problemSentence(problem), buttons }, this.interaction.user.id);
    const keepsMessage = this.visibility === 'inPlace' || this.visibility === 'silent' || this.keepsDraft;
    await (keepsMessage ? this.followUp(message) : this.edit(message));
  }

  private async showInterim(reply: Reply): Promise<void> {
    const { shown } = await this.draw(reply);
    // In place, progress goes above the old message, which a failure must find still there.
    await (this.visibility === 'inPlace'
      ? this.interaction.editReply({ content: shown.content })
      : this.edit(shown));
  }

  /** Without the empty list, earlier pictures would stay on a reply that has none. */
  private edit(message: Message): Promise<unknown> {
    return this.interaction.editReply({ ...message, attachments: [] });
  }

  private followUp(message: Message): Promise<unknown> {
    return this.interaction.followUp({ ...message, flags: MessageFlags.Ephemeral });
  }
}

/** Discord takes edits for fifteen minutes. */
const DEADLINE_MS = 12 * 60_000;
/** After the deadline, for a reply from what is at hand. */
const LAST_REPLY_MS = 2 * 60_000;

/** `work` gets the signal that ends all of its waiting. Work that ignores it is given up a little later. */
export function withDeadline<T>(
  cancelled: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const reason = new Failure({ kind: 'pastDeadline' });
  return withTimeLimit({ ms: DEADLINE_MS + LAST_REPLY_MS, reason, outer: cancelled }, (givenUp) =>
    untilAborted(withTimeLimit({ ms: DEADLINE_MS, reason, outer: givenUp }, work), givenUp),
  );
}

import { setTimeout as sleep } from 'node:timers/promises';
import { type AutocompleteInteraction, type Interaction, MessageFlags } from 'discord.js';
import type { Logger } from 'pino';
import type { Answered } from '../app/monitor.js';
import { nextTurn } from '../app/pacer.js';
import type { Services } from '../app/services.js';
import { Failure, type Problem } from '../problem.js';
import { problemSentence } from '../view/problems.js';
import type { Reply } from '../view/reply.js';
import { ownerMark, parseButtonId } from './buttonId.js';
import type { Asking, Command, Context } from './command.js';
import { Cooldowns } from './cooldowns.js';
import { type Message, toMessage } from './message.js';
import { Progress } from './progress.js';

type Shown = Omit<Context, 'interaction'>;

interface Task {
  readonly command: Command | undefined;
  /** `inPlace` replaces the private message that the button is on. */
  readonly place: 'public' | 'private' | 'inPlace';
  /** Nothing for a command that no longer exists. */
  readonly work: (context: Shown) => Promise<Reply> | undefined;
}

const MAX_COMPLETIONS = 25;
/** At shutdown: how long replies may take to finish, and then to be called off. */
const GRACE_MS = 3000;

function refusal(problem: Problem): Promise<Message> {
  return toMessage({ text: problemSentence(problem) });
}

/** The one path from an interaction to its reply. */
export class Router {
  private readonly cooldowns: Cooldowns = new Cooldowns();
  private readonly open: Set<Promise<void>> = new Set();
  private readonly callOffs: Set<() => void> = new Set();
  private isStopping: boolean = false;

  constructor(
    private readonly commands: readonly Command[],
    private readonly services: Services,
    private readonly log: Logger,
    private readonly onAnswered: (answered: Answered) => void,
  ) {}

  /** Never fails: an expired interaction or a deleted message must not end the process. */
  route(interaction: Interaction): void {
    const done: Promise<void> = this.dispatch(interaction)
      .catch((error: unknown) => this.log.warn({ err: error }, 'a reply was not delivered'))
      .finally(() => this.open.delete(done));
    this.open.add(done);
  }

  /** Leaves nobody looking at "thinking…": replies that do not finish soon ask to be tried again. */
  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.race([Promise.all(this.open), sleep(GRACE_MS)]);
    for (const callOff of this.callOffs) callOff();
    await Promise.race([Promise.all(this.open), sleep(GRACE_MS)]);
  }

  private find(name: string): Command | undefined {
    return this.commands.find(({ definition }) => definition.name === name);
  }

  private async dispatch(interaction: Interaction): Promise<void> {
    if (interaction.isAutocomplete()) return this.complete(interaction);
    if (interaction.isChatInputCommand()) {
      const command = this.find(interaction.commandName);
      const isPrivate = interaction.options.getBoolean('private') ?? command?.isPrivate;
      return this.admit(interaction, {
        command,
        place: isPrivate ? 'private' : 'public',
        work: (context) => command?.run({ ...context, interaction }),
      });
    }
    if (!interaction.isButton()) return;
    const { command, state, owner, isInPlace } = parseButtonId(interaction.customId);
    if (owner !== undefined && owner !== ownerMark(interaction.user.id))
      return this.refuse(interaction, { kind: 'notYourButton' });
    return this.admit(interaction, {
      command: this.find(command),
      place: isInPlace && interaction.message.flags.has(MessageFlags.Ephemeral) ? 'inPlace' : 'private',
      work: (context) => this.find(command)?.press?.({ ...context, interaction }, state),
    });
  }

  private complete(interaction: AutocompleteInteraction): Promise<void> {
    const choices = this.find(interaction.commandName)?.complete?.(
      this.services,
      interaction.options.getFocused(),
    );
    return interaction.respond(choices?.slice(0, MAX_COMPLETIONS) ?? []);
  }

  private async refuse(interaction: Asking, problem: Problem): Promise<void> {
    await interaction.deferReply({ flags: MessageFlags.Ephemeral });
    await interaction.editReply(await refusal(problem));
  }

  private async admit(interaction: Asking, task: Task): Promise<void> {
    const problem = this.isStopping
      ? { kind: 'restarting' as const }
      : this.cooldowns.enter(interaction.user.id);
    const startMs = performance.now();
    const told =
      problem ??
      (await this.answer(interaction, task).finally(() => this.cooldowns.leave(interaction.user.id)));
    if (problem) await this.refuse(interaction, problem);
    this.onAnswered({
      command: task.command?.definition.name ?? 'unknown',
      outcome: told?.kind ?? 'ok',
      ms: Math.round(performance.now() - startMs),
    });
  }

  /** Returns the problem that the user was told of, if any. */
  private async answer(interaction: Asking, { place, work }: Task): Promise<Problem | undefined> {
    // Discord allows three seconds for this, so nothing comes before it.
    if (place === 'inPlace' && interaction.isButton()) await interaction.deferUpdate();
    else await interaction.deferReply({ flags: place === 'public' ? undefined : MessageFlags.Ephemeral });

    // Without the empty list, earlier pictures would stay on a reply that has none.
    const show = (message: Message): Promise<unknown> =>
      interaction.editReply({ ...message, attachments: [] });
    const draw = (reply: Reply): Promise<Message> => toMessage(reply, interaction.user.id);
    const progress = new Progress((reply) =>
      draw(reply)
        // In place, progress goes above the old message, which a failure must find still there.
        .then((message) =>
          place === 'inPlace' ? interaction.editReply({ content: message.content }) : show(message),
        )
        .catch((error: unknown) => this.log.debug({ err: error }, 'progress was not shown')),
    );
    const context: Shown = {
      services: this.services,
      showProgress: (text) => progress.show(text),
      showDraft: (draft) => progress.showNow(draft),
    };
    const outcome = await this.attempt(async () => {
      await nextTurn();
      const reply = await work(context);
      return reply ? draw(reply) : { kind: 'commandGone' };
    });
    await progress.stop();
    if (!('kind' in outcome)) await show(outcome);
    else if (place === 'inPlace')
      await interaction.followUp({ ...(await refusal(outcome)), flags: MessageFlags.Ephemeral });
    else await show(await refusal(outcome));
    return 'kind' in outcome ? outcome : undefined;
  }

  private attempt(work: () => Promise<Message | Problem>): Promise<Message | Problem> {
    return new Promise((resolve) => {
      const callOff = (): void => resolve({ kind: 'restarting' });
      this.callOffs.add(callOff);
      work()
        .catch((error: unknown): Problem => {
          if (error instanceof Failure) return error.problem;
          if (!this.isStopping) this.log.error({ err: error }, 'a command failed');
          return { kind: 'unexpected' };
        })
        .then(resolve)
        .finally(() => this.callOffs.delete(callOff));
    });
  }
}

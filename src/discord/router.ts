import type { AutocompleteInteraction, ChatInputCommandInteraction, Interaction } from 'discord.js';
import type { Logger } from 'pino';
import { untilCancelled } from '../../db/open.js';
import { turnToStart, yieldToEventLoop } from '../app/runtime/eventLoop.js';
import type { Answered } from '../app/runtime/monitor.js';
import type { Services } from '../app/runtime/services.js';
import { waitAtMost } from '../base/abort.js';
import { Failure, type Problem, problemOf } from '../base/problem.js';
import { ENGINE_PROGRESS } from '../view/replies/progress.js';
import type { Reply } from '../view/reply.js';
import { type Drawn, InteractionAnswer, withDeadline } from './answer.js';
import { ownerMark, parseButtonId } from './buttonId.js';
import { type Command, type Context, MAX_COMPLETIONS, type UserInteraction } from './command.js';
import { Cooldowns } from './cooldowns.js';
import { offeredWith } from './offers.js';
import { modalFor, typedIn } from './prompt.js';
import type { RoomKeeper } from './room/roomKeeper.js';
import { visibilityOf, withChosenMoves } from './visibility.js';

interface Task {
  readonly command: Command | undefined;
  readonly isLight?: boolean;
  /** Nothing for a command that no longer exists. */
  readonly work: (context: Omit<Context, 'interaction'>) => Promise<Reply> | undefined;
}

type Press = Exclude<UserInteraction, ChatInputCommandInteraction>;

/** With what was typed or chosen as its last word. A menu's own last word is only its place in the message. */
function withInput(state: readonly string[], interaction: Press): readonly string[] {
  if (interaction.isButton()) return state;
  return interaction.isStringSelectMenu()
    ? [...state.slice(0, -1), interaction.values[0]]
    : [...state, typedIn(interaction)];
}

/** At shutdown: how long replies may take to finish, and then to be called off. */
const REPLY_GRACE_MS = 3000;

/** The one path from an interaction to its reply. */
export class Router {
  private readonly cooldowns: Cooldowns = new Cooldowns();
  private readonly open: Set<Promise<void>> = new Set();
  private isStopping: boolean = false;

  constructor(
    private readonly commands: readonly Command[],
    private readonly services: Services,
    private readonly rooms: RoomKeeper,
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
    await waitAtMost(REPLY_GRACE_MS, Promise.all(this.open));
    this.services.work.cancelAll({ kind: 'restarting' });
    await waitAtMost(REPLY_GRACE_MS, Promise.all(this.open));
  }

  private find(name: string): Command | undefined {
    return this.commands.find(({ definition }) => definition.name === name);
  }

  private async dispatch(interaction: Interaction): Promise<void> {
    if (interaction.isAutocomplete()) return this.complete(interaction);
    if (interaction.isChatInputCommand()) {
      const command = this.find(interaction.commandName);
      return this.admit(interaction, {
        command,
        work: (context) => command?.run({ ...context, interaction }),
      });
    }
    if (
      interaction.isButton() ||
      interaction.isStringSelectMenu() ||
      (interaction.isModalSubmit() && interaction.isFromMessage())
    )
      return this.press(interaction);
  }

  private async press(interaction: Press): Promise<void> {
    const { command, state, owner } = parseButtonId(interaction.customId);
    if (owner !== undefined && owner !== ownerMark(interaction.user.id))
      return this.refuse(interaction, { kind: 'notYourButton' });
    const prompt = this.find(command)?.prompt?.(state);
    if (prompt && interaction.isButton())
      return void (await interaction.showModal(modalFor(prompt, interaction.customId)));
    const whole = withInput(state, interaction);
    return this.admit(interaction, {
      command: this.find(command),
      isLight: this.find(command)?.isLight?.(state),
      work: (context) => this.find(command)?.press?.({ ...context, interaction }, whole),
    });
  }

  private async complete(interaction: AutocompleteInteraction): Promise<void> {
    const choices = await this.find(interaction.commandName)?.complete?.(
      this.services,
      interaction.options.getFocused(),
      interaction,
    );
    return interaction.respond(choices?.slice(0, MAX_COMPLETIONS) ?? []);
  }

  private async refuse(interaction: UserInteraction, problem: Problem): Promise<void> {
    const answer = new InteractionAnswer(interaction, 'private', this.log);
    await answer.acknowledge();
    await answer.fail(problem);
  }

  private async admit(interaction: UserInteraction, task: Task): Promise<void> {
    const startMs = performance.now();
    const told = task.command?.isUrgent
      ? await this.answer(interaction, task, undefined)
      : await this.answerWithinLimits(interaction, task);
    this.onAnswered({
      command: task.command?.definition.name ?? 'unknown',
      outcome: told?.kind ?? 'ok',
      ms: Math.round(performance.now() - startMs),
    });
  }

  private async answerWithinLimits(interaction: UserInteraction, task: Task): Promise<Problem | undefined> {
    const userId = interaction.user.id;
    const problem: Problem | undefined = this.isStopping
      ? { kind: 'restarting' }
      : this.cooldowns.enter(userId, task.isLight);
    if (!problem) return this.answer(interaction, task, userId).finally(() => this.cooldowns.leave(userId));
    await this.refuse(interaction, problem);
    return problem;
  }

  /** Returns the problem that the user was told of, if any. `owner` may cancel the work. */
  private answer(
    interaction: UserInteraction,
    task: Task,
    owner: string | undefined,
  ): Promise<Problem | undefined> {
    const answer = new InteractionAnswer(interaction, visibilityOf(interaction, task.command), this.log);
    return this.services.work.run(owner, async (cancelled) => {
      await answer.acknowledge();
      const outcome = await this.attempt(interaction, task, answer, cancelled).catch((error: unknown) => ({
        problem: this.explain(error),
        buttons: offeredWith(error),
      }));
      await ('problem' in outcome ? answer.fail(outcome.problem, outcome.buttons) : answer.send(outcome));
      return 'problem' in outcome ? outcome.problem : undefined;
    });
  }

  private attempt(
    { user }: UserInteraction,
    { command, work, isLight }: Task,
    answer: InteractionAnswer,
    cancelled: AbortSignal,
  ): Promise<Drawn> {
    return withDeadline(cancelled, async (signal) => {
      if (!command?.isUrgent) await (isLight ? yieldToEventLoop() : turnToStart());
      const reply = await withChosenMoves(answer.visibility, user.id, work, {
        services: {
          ...this.services,
          db: untilCancelled(this.services.db, cancelled),
          owner: user.id,
          signal,
          onEngineWait: () => answer.showProgress(ENGINE_PROGRESS),
        },
        rooms: this.rooms,
        showProgress: (text) => answer.showProgress(text),
        showDraft: (draft) => answer.showDraft(draft),
      });
      if (!reply) throw new Failure({ kind: 'commandGone' });
      return answer.draw(reply);
    });
  }

  /** The host hears of whatever is not the asker's or a site's doing. */
  private explain(error: unknown): Problem {
    if (!(error instanceof Failure) && !this.isStopping) this.log.error({ err: error }, 'a command failed');
    return problemOf(error) ?? { kind: 'unexpected' };
  }
}

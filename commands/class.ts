import {
  type AutocompleteInteraction,
  InteractionContextType,
  SlashCommandBuilder,
  type SlashCommandStringOption,
} from 'discord.js';
import { fetchStudy, requireStudyAddress } from '../src/app/book/studies.js';
import { makeCourseHomework, readHomework } from '../src/app/class/homework.js';
import { classRoster } from '../src/app/class/roster.js';
import { classOf, enrolmentOf } from '../src/app/class/students.js';
import { engineState } from '../src/app/reports/analysis.js';
import type { Services } from '../src/app/runtime/services.js';
import { Failure } from '../src/base/problem.js';
import { COLOURS } from '../src/chess/colour.js';
import { startOf } from '../src/coach/sparring/start.js';
import {
  exercisesHomework,
  gameHomework,
  type HomeworkContent,
  lineHomework,
  MAX_EXERCISES,
  MAX_NOTE_LENGTH,
} from '../src/coach/training/homework.js';
import { attachedBook } from '../src/discord/attachment.js';
import { pressOnClass, requireCoach, showStudent } from '../src/discord/classButtons.js';
import { checkClass } from '../src/discord/classMembers.js';
import {
  type Call,
  type Command,
  type Completion,
  choicesOf,
  isCoach,
  type Prompt,
  requireBotInGuild,
} from '../src/discord/command.js';
import { assign } from '../src/discord/homeworkButtons.js';
import { typedLine } from '../src/discord/lineState.js';
import { completeOpening } from '../src/discord/openingButtons.js';
import { enrolmentReply, rosterReply } from '../src/view/replies/class.js';
import { LESSON_ACTIONS } from '../src/view/replies/classLesson.js';
import { HOMEWORK_FOR } from '../src/view/replies/homework.js';
import { MAX_BUTTON_PLIES } from '../src/view/replies/lineButtons.js';
import type { Reply } from '../src/view/reply.js';

const DATE_LENGTH = 20;
/** Of the three seconds that Discord allows. */
const COMPLETION_PATIENCE_MS = 1000;
const HOMEWORK_SOURCES = ['line', 'study', 'file', 'course', 'exercises', 'game'];
const HOMEWORK_DETAILS = ['due', 'colour', 'note', 'chapters'];

async function contentIn(call: Call): Promise<HomeworkContent> {
  const { services, interaction } = call;
  const { options, user } = interaction;
  const colour = COLOURS.find((each) => each === options.getString('colour'));
  const choices = { colour, chapters: options.getString('chapters') ?? undefined };
  const file = options.getAttachment('file');
  const links = options.getString('study');
  if (file) return readHomework(services, user.id, attachedBook(call, file), choices);
  if (links !== null) {
    const study = await fetchStudy(services, user.id, requireStudyAddress(links));
    return readHomework(services, user.id, async () => study, choices);
  }
  if (choices.chapters !== undefined) throw new Failure({ kind: 'unusableHomework', cause: 'noChapters' });
  const count = options.getInteger('exercises');
  if (count !== null) {
    if (engineState(services) === 'absent')
      throw new Failure({ kind: 'unusableHomework', cause: 'noEngine' });
    return exercisesHomework(count);
  }
  const opening = options.getString('course') ?? options.getString('game');
  if (opening === null) return lineHomework(typedLine(options.getString('line', true), colour));
  const start = startOf(services.model(), opening);
  const subject = { colour: colour ?? start.colour ?? 'white', line: start.line, branchPly: 0 };
  if (subject.line.length === 0) throw new Failure({ kind: 'unusableHomework', cause: 'noMove' });
  if (subject.line.length > MAX_BUTTON_PLIES)
    throw new Failure({ kind: 'unusableHomework', cause: 'tooDeep' });
  return options.get('game')
    ? gameHomework(subject.colour, subject.line)
    : makeCourseHomework(services, subject);
}

function openingOption(
  name: string,
  description: string,
): (option: SlashCommandStringOption) => SlashCommandStringOption {
  return (option) => option.setName(name).setDescription(description).setMaxLength(600).setAutocomplete(true);
}

export const classCommand: Command = {
  definition: new SlashCommandBuilder()
    .setName('class')
    .setDescription("Join or leave this server's class; for coaches, the students and their homework")
    .setContexts(InteractionContextType.Guild)
    .addStringOption((option) =>
      option
        .setName('student')
        .setDescription('Coaches: one student, to look at or to set homework for')
        .setMaxLength(100)
        .setAutocomplete(true),
    )
    .addStringOption((option) =>
      option.setName('line').setDescription('Homework: a line, such as 1. e4 e5 2. Nf3').setMaxLength(600),
    )
    .addStringOption((option) =>
      option
        .setName('study')
        .setDescription('Homework: the link of a Lichess study, or of its chapters')
        .setMaxLength(600),
    )
    .addAttachmentOption((option) => option.setName('file').setDescription('Homework: a PGN with variations'))
    .addStringOption((option) =>
      option.setName('colour').setDescription('Homework: the side to learn').addChoices(choicesOf(COLOURS)),
    )
    .addStringOption((option) =>
      option
        .setName('due')
        .setDescription('Homework: today, tomorrow, a weekday or YYYY-MM-DD; in a week, unless you say')
        .setMaxLength(DATE_LENGTH),
    )
    .addStringOption((option) =>
      option
        .setName('note')
        .setDescription('Homework: your own words to the students')
        .setMaxLength(MAX_NOTE_LENGTH),
    )
    .addStringOption((option) =>
      option
        .setName('chapters')
        .setDescription('Homework: only these chapters of the study or file, such as 1, 3-4 or their names')
        .setMaxLength(200),
    )
    .addStringOption(openingOption('course', 'Homework: a course in this opening, by name or moves'))
    .addIntegerOption((option) =>
      option
        .setName('exercises')
        .setDescription("Homework: this many exercises, in each student's own openings")
        .setMinValue(1)
        .setMaxValue(MAX_EXERCISES),
    )
    .addStringOption(
      openingOption('game', 'Homework: a game against the bot from this opening, by name or moves'),
    ),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { interaction, services } = call;
    const { options, user } = interaction;
    if (options.data.length === 0 && !isCoach(services, interaction))
      return enrolmentReply(enrolmentOf(services, requireBotInGuild(interaction), user.id));

    const guildId = await requireCoach(call);
    const student = options.getString('student') ?? undefined;
    const due = options.getString('due') ?? undefined;
    const note = options.getString('note')?.trim() || undefined;
    const sources = HOMEWORK_SOURCES.filter((name) => options.get(name)).length;
    if (sources > 1) throw new Failure({ kind: 'unusableHomework', cause: 'severalSources' });
    if (sources === 1) return assign(call, guildId, await contentIn(call), { student, due, note });
    if (HOMEWORK_DETAILS.some((name) => options.get(name)))
      throw new Failure({ kind: 'unusableHomework', cause: 'noSource' });
    return student === undefined
      ? rosterReply(await classRoster(services, guildId), 0)
      : showStudent(call, guildId, student);
  },

  prompt([action, whom]: readonly string[]): Prompt | undefined {
    if (action === 'due')
      return {
        title: 'When is it due?',
        label: 'Today, tomorrow, a weekday or YYYY-MM-DD',
        maxLength: DATE_LENGTH,
      };
    return action === 's' && whom === HOMEWORK_FOR.typed
      ? { title: 'Homework for whom?', label: 'Their name on the roster', maxLength: 100 }
      : undefined;
  },

  press: pressOnClass,
  isLight: ([action]) => action === LESSON_ACTIONS.step,

  async complete(
    services: Services,
    typed: string,
    interaction: AutocompleteInteraction,
  ): Promise<Completion[]> {
    if (interaction.options.getFocused(true).name !== 'student') return completeOpening(services, typed);
    if (!interaction.inGuild() || !isCoach(services, interaction)) return [];
    await checkClass(interaction.client, services.db, interaction.guildId, COMPLETION_PATIENCE_MS);
    const students = classOf(services, interaction.guildId);
    return choicesOf(
      students.map(({ name }) => name).filter((name) => name.toLowerCase().includes(typed.toLowerCase())),
    );
  },
};

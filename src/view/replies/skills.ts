import { changeSince, type Period, type SkillMeasure, type Skills } from '../../coach/findings/skills.js';
import { SHAPE_WORDS } from '../briefWords.js';
import { code, type Reply, type RichText, rich, strong } from '../reply.js';
import { counted } from '../words.js';

const SHOWN = 4;

function comparisonWords({ excess: { value, margin } }: SkillMeasure): string {
  if (Math.abs(value) <= margin) return 'about as often as';
  return value > 0 ? 'more often than' : 'less often than';
}

function changeWords(skills: Skills, measure: SkillMeasure, { sinceMs, isPractice }: Period): string {
  const change = changeSince(skills, measure, sinceMs);
  if (!change) return '';
  const since = isPractice ? 'Since you began Today' : 'This month';
  if (Math.abs(change.value) <= change.margin) return ` ${since}: no clear change.`;
  return ` ${since}: ${change.value < 0 ? 'down' : 'up'} by ${Math.abs(change.value).toFixed(1)} ± ${change.margin.toFixed(1)}.`;
}

function measureText(skills: Skills, measure: SkillMeasure, period: Period): RichText {
  const { skill, rate, opponentRate } = measure;
  const { fault } = SHAPE_WORDS[skill];
  return rich`• ${strong(fault[0].toUpperCase() + fault.slice(1))}: ${rate.value.toFixed(1)} ± ${rate.margin.toFixed(1)}, ${comparisonWords(measure)} your opponents (${opponentRate.toFixed(1)}).${changeWords(skills, measure, period)}`;
}

export function skillsReply(skills: Skills | undefined, period: Period): Reply {
  const measures = skills?.measures.filter(({ cost }) => cost > 0).slice(0, SHOWN) ?? [];
  if (!skills || measures.length === 0)
    return {
      isPrivate: true,
      text: rich`Your skills are measured once Stockfish has been through your games. ${code('/link')} and ${code('/week')} start that.`,
    };
  return {
    isPrivate: true,
    embeds: [
      {
        title: 'What costs you most',
        paragraphs: [
          rich`Times in ten games, on moves 1–12:`,
          ...measures.map((measure) => measureText(skills, measure, period)),
          rich`${SHAPE_WORDS[measures[0].skill].habit} Today's exercises lean that way.`,
        ],
        footer: `From ${counted(skills.playedAtMs.length, 'game')}, by a quick search. ± is the 95% margin.`,
      },
    ],
  };
}

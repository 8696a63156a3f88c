import type { TodayScreen } from '../../coach/training/today/screen.js';
import type { Week } from '../../coach/training/week/plan.js';
import type { Reminders } from '../../coach/training/week/reminders.js';
import { type Button, code, type Reply, type RichText, rich, type Span, strong } from '../reply.js';
import { counted, hourWords } from '../words.js';
import { drillButton } from './drill.js';
import { todayReply } from './today.js';
import { weekReply } from './week.js';
import { weekButton } from './weekButtons.js';

const STOP_BUTTON = weekButton('Stop these messages', 'stop');

export const FIRST_MESSAGE_SENT = rich`A first message is in your direct messages.`;
export const FIRST_MESSAGE_FAILED = rich`Discord did not take a first message just now. Your settings are not the cause, and the messages stay on.`;

export function remindersReply(
  { wantsPlan, wantsDrills, wantsToday, hour, timeZone, wasRefused }: Reminders,
  note?: RichText,
): Reply {
  const state = (isOn: boolean): Span => strong(isOn ? 'on' : 'off');
  const toggle = (isOn: boolean, what: string, word: string): Button => ({
    ...weekButton(`${isOn ? 'Stop' : 'Send me'} ${what}`, word, isOn ? 'off' : 'on'),
    isInPlace: true,
  });
  const refusal = rich`Discord does not let the bot write to you, so they were switched off. Allow direct messages from a server that the bot is in, and switch them on again.`;
  return {
    isPrivate: true,
    embeds: [
      {
        title: 'Direct messages',
        paragraphs: [
          ...(wasRefused ? [refusal] : []),
          ...(note ? [note] : []),
          rich`Each new plan, once: ${state(wantsPlan)}.`,
          rich`A reminder when drills are due: ${state(wantsDrills)}. It is not repeated until you have drilled again.`,
          rich`Today's first position, each day: ${state(wantsToday)}. It pauses after a week without an answer.`,
          rich`One message a day at most, at ${hourWords(hour, timeZone)}. ${code('/week hour timezone')} changes that.`,
        ],
      },
    ],
    buttons: [
      toggle(wantsPlan, 'the plan', 'plan'),
      toggle(wantsDrills, 'drill reminders', 'drills'),
      toggle(wantsToday, 'a daily position', 'daily'),
    ],
  };
}

export function firstMessage({ hour, timeZone }: Reminders): Reply {
  return {
    text: rich`Your reminders will come here, at ${hourWords(hour, timeZone)}.`,
    buttons: [STOP_BUTTON],
  };
}

export function planMessage(week: Week): Reply {
  const reply = weekReply(week);
  return { ...reply, buttons: [...(reply.buttons ?? []), STOP_BUTTON] };
}

export function drillsMessage(due: number): Reply {
  return {
    text: rich`Due in your drills: ${counted(due, 'position')}. A round takes three minutes.`,
    buttons: [drillButton('Drill now', 'start'), STOP_BUTTON],
  };
}

export function todayMessage(screen: TodayScreen): Reply {
  const reply = todayReply(screen);
  return { ...reply, buttons: [...(reply.buttons ?? []), STOP_BUTTON] };
}

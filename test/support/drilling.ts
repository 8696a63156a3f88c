import { buttonsOf, optionsOf } from './discord.js';

/** Answers a drill's questions rightly, from the bot's own records, until its round ends or `count` are done. */
export async function drillRightly({ discord, query }, first, caller, count) {
  let message = first;
  for (let answered = 0; answered < count; answered++) {
    if (buttonsOf(message).at(0)?.label.startsWith('Next'))
      message = await discord.press(message, 'Next', caller);
    const [answer] = query(`SELECT answer FROM drills WHERE is_asked AND user_id = '${caller.user}'`);
    const right = buttonsOf(message).find(({ custom_id }) =>
      new RegExp(`\\|answer\\|.*\\|${answer}$`).test(custom_id),
    );
    const option = optionsOf(message).find(({ value }) => value === String(answer));
    if (!right && !option) break;
    message = option
      ? await discord.choose(message, option.label, caller)
      : await discord.press({ ...message, components: [{ components: [right] }] }, right.label, caller);
  }
  return message;
}

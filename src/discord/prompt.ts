import {
  LabelBuilder,
  ModalBuilder,
  type ModalSubmitInteraction,
  TextInputBuilder,
  TextInputStyle,
} from 'discord.js';
import type { Prompt } from './command.js';

const FIELD = 'typed';

export const MOVE_PROMPT: Prompt = { title: 'Your move', label: 'Such as Nf3 or O-O', maxLength: 20 };

export function namePrompt(title: string): Prompt {
  return { title, label: "The name, or the profile's address", maxLength: 200 };
}

/** It carries its button's id, so that what is typed comes back as a press of that button. */
export function modalFor({ title, label, maxLength }: Prompt, buttonId: string): ModalBuilder {
  const input = new TextInputBuilder()
    .setCustomId(FIELD)
    .setStyle(TextInputStyle.Short)
    .setMaxLength(maxLength);
  return new ModalBuilder()
    .setCustomId(buttonId)
    .setTitle(title)
    .addLabelComponents(new LabelBuilder().setLabel(label).setTextInputComponent(input));
}

export function typedIn({ fields }: ModalSubmitInteraction): string {
  return fields.getTextInputValue(FIELD);
}

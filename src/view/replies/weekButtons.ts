import type { Button } from '../reply.js';

export function weekButton(label: string, ...state: string[]): Button {
  return { label, command: 'week', state };
}

export const TODAY_BUTTON: Button = { ...weekButton('Today', 'today'), isMain: true };

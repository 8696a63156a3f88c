import { parentPort } from 'node:worker_threads';
import { Hand } from './hand.js';

const hand = new Hand();

// An error ends the thread, and reaches the crew as its `error` event.
parentPort?.on('message', ([method, given]: [keyof Hand, unknown[]]) => {
  parentPort?.postMessage(Reflect.apply(hand[method], hand, given));
});

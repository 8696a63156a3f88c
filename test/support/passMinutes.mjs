// Loaded before the bot. On SIGUSR2 a minute passes for it, which renews each member's allowance of commands.
const realNow = performance.now.bind(performance);
let passedMs = 0;
performance.now = () => realNow() + passedMs;
process.on('SIGUSR2', () => {
  passedMs += 60_000;
  console.error('a minute has passed');
});

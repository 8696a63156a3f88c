// AssemblyScript, for the two things that JavaScript lacks: vectors of four floats, and 64-bit sets of squares.
// `npm run build` compiles it to dist/moves.wasm, and src/model/moves/kernels.ts declares what it exports.
export { describe, MOVE_ROW_COUNTS, MOVE_ROWS, MOVES, POSITION_ROWS, SQUARES } from './features';
export { addScaled, dot, learnProjection, learnRows, project, rectifiedDot, sumRows } from './layers';

/** Zeroed and never freed. */
export function allocate(bytes: usize): usize {
  return (heap.alloc(bytes + 63) + 63) & ~63;
}

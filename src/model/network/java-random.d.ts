// The generator that networkanalysis-ts takes; it ships without types.
declare module 'java-random' {
  export default class JavaRandom {
    constructor(seed: number);
  }
}

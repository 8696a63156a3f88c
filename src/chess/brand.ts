/** A plain value at run time, which the compiler keeps apart from every other kind. */
export type Brand<Value, Name extends string> = Value & { readonly brand: Name };

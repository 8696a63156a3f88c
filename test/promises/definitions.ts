/** Whether a list that narrows what is allowed still allows all that it did. Without one, anything is. */
const allowsAll = (released, present) =>
  !present || (released ?? [undefined]).every((each) => present.includes(each));

function optionBreaks(released, present) {
  if (!present) return ['is gone'];
  const values = ({ choices }) => choices?.map(({ value }) => value);
  const isRaised = (key) => (present[key] ?? -Infinity) > (released[key] ?? -Infinity);
  const isLowered = (key) => (present[key] ?? Infinity) < (released[key] ?? Infinity);
  return [
    present.type !== released.type && 'has another type',
    present.required && !released.required && 'is newly required',
    released.autocomplete && !present.autocomplete && 'is no longer completed',
    !allowsAll(values(released), values(present)) && 'has lost a choice',
    !allowsAll(released.channel_types, present.channel_types) && 'has lost a kind of channel',
    ['min_value', 'min_length'].some(isRaised) && 'has a higher minimum',
    ['max_value', 'max_length'].some(isLowered) && 'has a lower maximum',
  ].filter(Boolean);
}

/** Why a use of the released slash command could be refused by the present one. */
export function definitionBreaks(released, present) {
  if (!present) return ['it is gone'];
  const named = ({ options = [] }, name) => options.find((option) => option.name === name);
  const needs = ({ default_member_permissions }) => BigInt(default_member_permissions ?? 0);
  return [
    !allowsAll(released.contexts, present.contexts) && 'it is offered in fewer places',
    (needs(present) & ~needs(released)) !== 0n && 'it needs another permission',
    ...(released.options ?? []).flatMap((option) =>
      optionBreaks(option, named(present, option.name)).map((fault) => `${option.name} ${fault}`),
    ),
    ...(present.options ?? []).map(
      ({ name, required }) => required && !named(released, name) && `${name} is new and required`,
    ),
  ].filter(Boolean);
}

const over = (text, limit) => (text?.length ?? 0) > limit;

function embedTexts({ title, description, footer, author, fields = [] }) {
  return [
    title,
    description,
    footer?.text,
    author?.name,
    ...fields.flatMap(({ name, value }) => [name, value]),
  ];
}

function componentFaults(rows) {
  const parts = rows.flatMap((row) => row.components);
  const ids = parts.flatMap((part) => part.custom_id ?? []);
  return [
    rows.length > 5 && 'over 5 rows',
    rows.some((row) => row.components.length > 5 || row.components.length === 0) &&
      'a row of no or over 5 buttons',
    rows.some(({ components }) => components.length > 1 && components.some(({ options }) => options)) &&
      'a menu that shares its row',
    parts.some(({ options }) => options && (options.length === 0 || options.length > 25)) &&
      'a menu of no or over 25 options',
    parts.some(({ options = [] }) => new Set(options.map(({ value }) => value)).size < options.length) &&
      'a repeated value in a menu',
    parts.some(
      ({ placeholder, options = [] }) =>
        over(placeholder, 150) || options.some(({ label, value }) => over(label, 100) || over(value, 100)),
    ) && 'a menu too long',
    new Set(ids).size < ids.length && 'a repeated custom_id',
    ids.some((id) => over(id, 100)) && 'a custom_id over 100',
    parts.some(({ label, url }) => over(label, 80) || over(url, 512)) && 'a button too long',
  ];
}

/** What Discord would refuse in this message. `files` have a name and bytes. */
export function messageFaults({ content, embeds = [], components = [], attachments = [], nonce }, files) {
  const shown = embeds.flatMap(({ image }) => image?.url.replace('attachment://', '') ?? []);
  return [
    !content && embeds.length + files.length === 0 && 'empty',
    over(content, 2000) && 'content over 2000',
    embeds.length > 10 && 'over 10 embeds',
    over(embeds.flatMap(embedTexts).join(''), 6000) && 'embeds over 6000',
    embeds.some(
      (embed) => over(embed.title, 256) || over(embed.description, 4096) || over(embed.footer?.text, 2048),
    ) && 'an embed part too long',
    embeds.some(({ fields = [] }) => fields.length > 25 || fields.some(({ value }) => over(value, 1024))) &&
      'fields too long',
    shown.some((name) => !files.some((file) => file.name === name)) && 'an image without its file',
    (files.length > 10 || files.some(({ bytes }) => bytes.length > 10 * 2 ** 20)) && 'files too large',
    attachments.some(({ description }) => over(description, 1024)) && 'alt text over 1024',
    over(nonce, 25) && 'nonce over 25',
    ...componentFaults(components),
  ].filter(Boolean);
}

/** What Discord would accept, and then draw otherwise than it was meant. */
export function drawingFaults({ content = '', embeds = [] }) {
  const text = [content, ...embeds.map(({ description }) => description)].join('\n');
  const labels = text.match(/(?<!\\)\[[^\]\n]*\](?=\(https?:)/g) ?? [];
  return labels.flatMap((label) => (label.includes('\\') ? `a backslash shows in the link ${label}` : []));
}

export function modalFaults(type, { title, custom_id, components }) {
  return [
    type !== 9 && 'a modal that is not the first response',
    (over(title, 45) || over(custom_id, 100) || components.length > 5) && 'a modal too large',
    components.some(({ type, label }) => type !== 18 || over(label, 45)) &&
      'an input without a fitting label',
  ].filter(Boolean);
}

export function commandFaults(commands) {
  const isBadlyNamed = ({ name, description }) =>
    !/^[a-z0-9_'-]{1,32}$/.test(name) || !description || over(description, 100);
  return commands.flatMap(({ options = [], ...command }) =>
    [
      [command, ...options].some(isBadlyNamed) && 'a bad name or description',
      (options.length > 25 || options.some(({ choices }) => over(choices, 25))) &&
        'over 25 options or choices',
      options.some((option, i) => option.required && i > 0 && !options[i - 1].required) &&
        'a required option after an optional one',
      options.some(({ choices, autocomplete }) => choices && autocomplete) && 'choices with autocomplete',
    ].flatMap((fault) => (fault ? `${command.name}: ${fault}` : [])),
  );
}

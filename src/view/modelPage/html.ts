import { element, type Markup } from '../pictures/svg.js';

const STYLE = `
  body { font: 16px/1.5 system-ui, sans-serif; color: #1f2328; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
  section { overflow-x: auto }
  table { border-collapse: collapse; width: 100% }
  th, td { text-align: left; vertical-align: top; padding: 0.3rem 0.6rem; border-bottom: 1px solid #e2dfd7 }
  figure { margin: 1rem 0 }
  figure div { display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)); gap: 1rem }
  svg { width: 100%; height: auto }`;

export type Row = readonly string[];

export function paragraph(text: string): Markup {
  return element('p', {}, text);
}

export function section(title: string, ...content: readonly Markup[]): Markup {
  return element('section', {}, element('h2', {}, title), ...content);
}

export function table(head: Row, rows: readonly Row[]): Markup {
  const row = (name: string, cells: Row): Markup =>
    element('tr', {}, ...cells.map((cell) => element(name, {}, cell)));
  return element('table', {}, row('th', head), ...rows.map((cells) => row('td', cells)));
}

/** `svgs` are documents from `svgDocument`. */
export function figure(caption: string, svgs: readonly string[]): Markup {
  if (svgs.length === 0) return paragraph('This model has too few held-out players for this figure.');
  return element(
    'figure',
    {},
    element('div', {}, ...svgs.map((xml) => ({ xml }))),
    element('figcaption', {}, caption),
  );
}

export function page(title: string, sections: readonly Markup[], style: string = STYLE): string {
  const meta = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">';
  const head = element(
    'head',
    {},
    { xml: meta },
    element('title', {}, title),
    element('style', {}, { xml: style }),
  );
  return `<!doctype html>\n${element('html', { lang: 'en' }, head, element('body', {}, element('h1', {}, title), ...sections)).xml}\n`;
}

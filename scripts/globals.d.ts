// What the pages' classic scripts share, for tsc.

type Child = Node | string;
/** A function is a listener, and false leaves the attribute out. */
type Attributes = Record<string, string | number | boolean | ((event: Event) => void)>;
/** What is built in files that have no types, or in Python. */
// biome-ignore lint/suspicious/noExplicitAny: see above
type Untyped = any;

interface View {
  nodes: Element[];
  update: () => void;
  /** What it holds besides the values of its controls, as JSON. */
  state?: object;
  /** What it shows now, in a sentence. */
  result?: () => string;
  /** And in tables, by caption. The first row names the columns, and the first column the rows. */
  tables?: () => Record<string, string[][]>;
  /** Undoes what it has changed outside itself. */
  reset?: () => void;
}

/** widgets/dom.js */
interface Dom {
  el<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes?: Attributes,
    ...children: (Child | Child[])[]
  ): HTMLElementTagNameMap[Tag];
  svg(tag: string, attributes?: Attributes, ...children: (Child | Child[])[]): SVGElement;
  number(value: number, decimals?: number): string;
  percent(share: number, decimals?: number): string;
  slider(
    name: string,
    caption: Child | Child[],
    range: [min: number, max: number, step: number],
    value: number,
  ): { node: HTMLElement; input: HTMLInputElement; show: (text: string) => void };
  choice(
    name: string,
    caption: string,
    options: Record<string, string>,
    value?: string,
  ): { node: HTMLElement; input: HTMLSelectElement };
  button(text: string, click: (event: Event) => void, attributes?: Attributes): HTMLButtonElement;
  patch(parent: Element, nodes: Element[]): void;
}

declare const Lecture: {
  dom: Dom;
  /** widgets/stages.js */
  stages(
    root: HTMLElement,
    onChange: (stage: number, before: number) => void,
  ): { now: () => number; state: { stage: number }; buttons: Element[] };
  views: Record<string, (root: HTMLElement) => View>;
  data: Untyped;
  maths: Untyped;
  [part: string]: Untyped;
};
declare const Reveal: Untyped;
declare const katex: {
  render(tex: string, into: Element, options?: object): void;
  renderToString(tex: string, options?: object): string;
};

/** What page.js starts with: lunr, and its Spanish. */
declare const lunr: Untyped;
/** Speech Rule Engine, while the PDFs are printed. */
declare const SRE: { engineReady(): Promise<unknown>; toSpeech(mathml: string): string };

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { render } from 'ink-testing-library';
import { useState } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { keyTables } from '../../scripts/pages/keys.ts';
import { KeyRouter } from '../../src/tui/keys/router.ts';
import { RouterContext, useKeyPipeline } from '../../src/tui/keys/use-keys.ts';
import { Checklist } from '../../src/tui/widgets/checklist.tsx';
import { Form } from '../../src/tui/widgets/form.tsx';
import { Lines, padded } from '../../src/tui/widgets/lines.tsx';
import { TableDialog } from '../../src/tui/widgets/table-dialog.tsx';
import { KEY } from '../support/emulator.ts';

function Pipeline({ router }) {
  useKeyPipeline(router, (error) => expect.unreachable(String(error)));
  return null;
}

/** As in the console, the router listens before any widget does. */
function Keyed({ router, children }) {
  return (
    <RouterContext value={router}>
      <Pipeline router={router} />
      <Lines lines={padded([], 21)} />
      {children}
    </RouterContext>
  );
}

function mount(widget) {
  const { stdin, lastFrame, unmount } = render(<Keyed router={new KeyRouter()}>{widget}</Keyed>);
  onTestFinished(unmount);
  return async (key: string, shown: string) => {
    stdin.write(key);
    await vi.waitFor(() => expect(lastFrame()).toContain(shown));
  };
}

function Slider() {
  const [value, onChange] = useState('0.5');
  return (
    <Form
      title="Slider"
      width={40}
      rows={[{ id: 'n', kind: 'fraction', value, onChange }]}
      onSubmit={false}
      onClose={() => {}}
    />
  );
}

test('a slider steps by a tenth and clamps what is typed', async () => {
  const press = mount(<Slider />);
  await press(KEY.right, '██████░░░░ 0.6');
  await press(KEY.ctrl('u'), '░░░░░░░░░░  ');
  await press('7', '██████████ 1');
  await press(KEY.left, '0.9');
});

test('a checklist says why it refuses a choice', async () => {
  const onChange = vi.fn();
  const options = ['a', 'b'].map((value) => ({ value, label: value }));
  const press = mount(
    <Checklist
      title="Pick"
      options={options}
      initial={[]}
      refuse={(ticked) => ticked.length === 2 && 'Not both'}
      onChange={onChange}
      onClose={() => {}}
    />,
  );
  await press(' ', '[x] a');
  await press('j', '› [ ] b');
  await press(' ', 'Not both');
  expect(onChange.mock.calls).toEqual([[['a']]]);
});

test('no key is bound twice on a screen, but for Esc, which closes the innermost thing', async () => {
  const tables = await keyTables();
  const keysOf = (...titles) =>
    tables
      .filter(({ title }) => titles.includes(title))
      .flatMap(({ bindings }) => Object.values(bindings).flatMap(({ keys }) => keys));
  const twice = (keys) => keys.filter((key, index) => keys.indexOf(key) !== index);
  for (const { title } of tables) expect(twice(keysOf(title, 'Everywhere')), title).toEqual([]);
  for (const screen of [['Tasks'], ['Inference deep dive', 'An empty log'], ['Error pages']]) {
    expect(twice(keysOf(...screen, 'Every screen', 'Moving', 'Pages')).filter((key) => key !== 'esc')).toEqual([]);
  }
});

function OneField({ short, onSubmit }) {
  const [value, onChange] = useState('');
  const rows = [{ id: 'field', kind: 'text', label: 'Field', short, value, onChange }];
  return <Form title="Short" width={40} rows={rows} onSubmit={() => onSubmit(value)} onClose={() => {}} />;
}

const pasted = (text) => `\x1b[200~${text}\x1b[201~`;

test('a secret is masked, takes a paste without its line end, and never types a shortcut', async () => {
  const onSubmit = vi.fn();
  const press = mount(<OneField short="secret" onSubmit={onSubmit} />);
  await press(pasted('sk-12\n'), 'Field  ***** ');
  await press('x', 'Field  ****** ');
  await press(KEY.ctrl('s'), 'Field  ****** ');
  await press('y', 'Field  ******* ');
  await press(KEY.ctrl('s'), 'Field  ******* ');
  expect(onSubmit.mock.calls).toEqual([['sk-12x'], ['sk-12xy']]);
});

test('an id is edited at the cursor, refuses a space, and is cleared by Ctrl+U', async () => {
  const press = mount(<OneField short="id" onSubmit={() => {}} />);
  await press('a', 'Field  a ');
  await press(' ', 'Field  a ');
  await press('c', 'Field  ac ');
  await press(KEY.left, 'Field  ac ');
  await press('b', 'Field  abc ');
  await press(KEY.ctrl('u'), 'Field     ');
});

const inDialog = (rows) => (
  <QueryClientProvider client={new QueryClient()}>
    <TableDialog title="Counts" rows={rows} onClose={() => {}} />
  </QueryClientProvider>
);

test('a small table is ruled', async () => {
  await mount(inDialog([{ type: 'pii', share: 1 / 3 }]))('j', '│ pii  │ 0.3333 │');
});

test('a table with wide characters, or with more rows than fit, is laid out by cells and scrolls', async () => {
  await mount(inDialog([{ type: '個人情報', hits: 2 }]))('j', '個人情報  2');
  await mount(inDialog(Array.from({ length: 40 }, (_, at) => ({ row: `row ${at}` }))))('G', 'row 39');
});
